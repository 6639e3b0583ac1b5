format: 2
title: A harvest report
entry: main.py
readOnly: [data]
subtasks:
  - { id: weights, title: Reading weights }
  - { id: sheet, title: Reading the sheet }
  - { id: report, title: The report }
  - { id: chart, title: The chart }
