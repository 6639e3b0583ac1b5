format: 1
title: Waiting list
