format: 1
title: Door log
