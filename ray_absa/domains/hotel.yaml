# For reviews of hotels, hostels and holiday rentals.
general: hotel, stay, overall experience, recommend, come back
service: service, staff, reception, front desk, check-in, concierge
food: food, breakfast, restaurant, buffet, coffee, drinks
price: price, cost, value, money, rate, fees
rooms: room, bed, bathroom, shower, furniture, air conditioning, view
cleanliness: cleanliness, clean, dirty, stains, smell, dust, mold
location: location, neighborhood, walking distance, city center, public transport, beach
facilities: facilities, pool, gym, spa, parking, wifi, elevator
noise: noise, quiet, loud, soundproofing, thin walls
