# For reviews of furniture, appliances, kitchenware and other home goods.
quality: quality, materials, durability, sturdiness, broke
performance: performance, works, power, suction, heating
design: design, look, color, style, finish
size: size, dimensions, capacity, height, weight
assembly: assembly, installation, instructions, screws, setup
usability: user friendly, controls, buttons, settings, handle
comfort: comfort, cushions, softness, firmness, back support
cleaning: cleaning, washing, dishwasher, stains, maintenance
noise: noise, loud, quiet, rattling, squeaks
price: price, cost, value, money, deal
delivery: delivery, shipping, arrived, packaging, courier
service: customer service, seller, warranty, returns, refund
