# For reviews of clothes, shoes and accessories.
fit: fit, size, length, waist, tight, loose
fabric: fabric, material, cotton, thickness, stretch, see-through
comfort: comfort, comfortable, itchy, cushioning, blisters
style: style, design, look, fashion, outfit
color: color, shade, print, pattern
quality: quality, stitching, seams, zipper, durability, ripped
care: washing, dryer, shrinking, ironing, wrinkles
price: price, cost, value, money, sale
delivery: delivery, shipping, arrived, package, courier
service: customer service, seller, returns, exchange, refund
