# For reviews of laptops, phones and other electronics.
general: laptop, computer, phone, device, product, recommend
performance: performance, speed, processor, memory, boot time, lag, overheating
design: design, look, color, style, finish
usability: user friendly, keyboard, trackpad, buttons, setup, navigation
portability: portability, weight, size, carry, travel
quality: build quality, durability, materials, reliability, defect, broke
connectivity: wifi, bluetooth, ports, usb, hdmi, signal
price: price, cost, value, money, deal
miscellaneous: software, apps, operating system, windows, drivers, accessories
battery: battery, battery life, charging, charger
display: screen, display, resolution, brightness, viewing angles
sound: sound, speakers, audio, volume, bass, microphone
support: customer service, tech support, warranty, repair, refund
delivery: delivery, shipping, arrived, packaging, courier
