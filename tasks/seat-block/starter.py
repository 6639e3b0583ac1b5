def choose_seats(row, size):
    pass


print(choose_seats("#....#..", 2))
print(choose_seats("#...#", 2))
