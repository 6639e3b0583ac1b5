format: 1
title: Oven batches
