ROW = "{:<8}{:<14}{:<14}{:>4}{:>7}{:>8}{:>10}{:>8}"


def money(cents):
    return f"{cents // 100}.{cents % 100:02}"


def format_statement(statement):
    member = statement.member
    rows = [
        f"{member.id}, {member.plan} plan, {statement.month}",
        ROW.format("Car", "From", "To", "km", "Fee", "Time", "Distance", "Total"),
        *map(format_line, statement.lines),
        f"To pay: {money(statement.total)}",
    ]
    return "\n".join(rows)


def format_line(line):
    hire = line.hire
    amounts = map(money, (line.fee, line.time, line.distance, line.total))
    return ROW.format(hire.car, f"{hire.start:%d %b %H:%M}", f"{hire.end:%d %b %H:%M}", hire.km, *amounts)
