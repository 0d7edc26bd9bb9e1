# Model-written.
Where is my parcel?: Open Orders and choose Track. It shows the carrier's last scan.
How do I reset my password?: Choose Forgot password on the sign-in page, and follow the link that we mail you.
Can I change my address?: Yes, until the order is packed. Open the order and choose Edit address.
My item arrived broken.: I am sorry. Send us a photo, and we will replace it at no cost.
How long does a refund take?: It reaches your account within five working days of the return.
Do you ship abroad?: Yes. The checkout shows the price and the date for your country.
How do I cancel my plan?: Open Billing and choose Cancel. The plan runs until the end of the month.
Where is my invoice?: Each order has a link named Invoice at the foot of its page.
