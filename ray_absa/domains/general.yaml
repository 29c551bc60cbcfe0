# For reviews of any product or service that no other domain fits.
quality: quality, materials, workmanship, construction
price: price, cost, value, money, fees
service: customer service, staff, support, seller, refund, warranty
delivery: delivery, shipping, arrived, courier, packaging
usability: user friendly, setup, instructions, controls, convenience
design: design, look, color, style
performance: performance, speed, power, results, effectiveness
reliability: reliability, durability, broke, stopped working, defect
features: features, functions, options, accessories
size: size, weight, fit, dimensions
