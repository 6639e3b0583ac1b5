format: 1
title: Recipe scaler
