format: 1
title: Strict and generous judges
packages: [numpy]
