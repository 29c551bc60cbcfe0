# For reviews of airlines and flights.
seat: seat, legroom, recline, armrest, seat width
staff: staff, cabin crew, flight attendants, service, pilot
food: food, meal, snacks, drinks, coffee
entertainment: entertainment, movies, screen, headphones, wifi
punctuality: delay, on time, late, cancellation, missed connection
baggage: baggage, luggage, suitcase, carry-on, checked bag
boarding: boarding, check-in, gate, queue, boarding pass
price: price, fare, cost, fees, value, money
booking: booking, reservation, website, app, rebooking
cleanliness: cleanliness, clean, dirty, toilets, smell
loyalty: miles, frequent flyer, points, lounge, upgrade
support: call center, helpline, complaint, refund, compensation
