format: 1
title: Price changes
