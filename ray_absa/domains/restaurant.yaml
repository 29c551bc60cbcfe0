# For reviews of restaurants, cafes and bars.
food: food, dishes, taste, menu, portions, dessert, drinks
service: service, staff, waiter, manager, wait time, reservation
ambience: atmosphere, decor, music, seating, lighting, noise
price: price, cost, bill, value, money
miscellaneous: restaurant, place, overall experience, recommend, come back
