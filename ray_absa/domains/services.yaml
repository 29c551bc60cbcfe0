# For reviews of banks, telecoms, couriers, shops and other service companies.
staff: staff, employees, cashier, driver, technician, attitude
support: customer service, support, call center, live chat, complaint
waiting: wait time, queue, on hold, delay
price: price, cost, fees, rates, value
billing: billing, invoice, payment, overcharged, statement
refunds: refund, returns, exchange, compensation
contract: contract, terms, cancellation, renewal, subscription
delivery: delivery, shipping, parcel, tracking, arrived
reliability: reliability, outage, coverage, signal, connection
online: website, app, login, online account
trust: trust, honesty, scam, fraud, security
premises: store, branch, location, parking, opening hours
