format: 1
title: Seats together
