format: 1
title: Stamp card
