format: 1
title: Delivery dates
