# For reviews of mobile apps, web apps and desktop software.
stability: crashes, bugs, freezes, errors, glitches
performance: speed, loading time, lag, battery drain, memory usage
usability: user friendly, navigation, menus, intuitive, learning curve
design: design, look, theme, dark mode, icons, fonts
features: features, functionality, options, tools, customization
price: price, subscription, cost, premium, paywall, refund
ads: ads, advertisements, pop-ups, commercials
account: account, login, password, sign up, verification code
privacy: privacy, security, permissions, personal data, tracking
notifications: notifications, alerts, reminders, badges
sync: sync, backup, cloud, offline, connection
support: customer service, support, help desk, developer response
