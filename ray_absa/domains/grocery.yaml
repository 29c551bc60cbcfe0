# For reviews of packaged food, drinks and other groceries.
general: product, brand, item, recommend, buy again
food: taste, flavor, texture, freshness, ingredients, smell, nutrition
price: price, cost, value, money, deal
packaging: packaging, box, bag, bottle, seal, lid
delivery: delivery, shipping, arrived, courier, tracking
