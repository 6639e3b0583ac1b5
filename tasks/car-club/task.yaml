format: 2
title: Wrong totals at the car club
entry: main.py
readOnly: [data]
subtasks:
  - { id: time, title: Charges for time }
  - { id: hires, title: Hires }
  - { id: rates, title: Members' rates }
  - { id: month, title: A whole month }
