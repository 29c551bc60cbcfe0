# For reviews of skin care, hair care, make-up and fragrance.
results: results, effectiveness, hydration, wrinkles, glow, coverage
reactions: irritation, rash, breakouts, allergy, burning, sensitive skin
scent: scent, smell, fragrance, odor
texture: texture, consistency, greasy, sticky, creamy
color: color, shade, pigment, undertone
longevity: lasts, staying power, wear time, fades, smudges
application: application, apply, blending, brush, removal
ingredients: ingredients, chemicals, organic, parabens, vegan
packaging: packaging, bottle, pump, tube, jar
price: price, cost, value, money, deal
delivery: delivery, shipping, arrived, courier
service: customer service, seller, returns, refund
