format: 1
title: Fridge alarms
packages: [numpy]
