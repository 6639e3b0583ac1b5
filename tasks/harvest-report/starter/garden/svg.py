"""Pieces of an SVG picture, as strings. The origin is at the top left, and y grows downwards."""

from html import escape


def bar(x, y, width, height, tooltip):
    """A rectangle with its top left corner at (x, y)."""
    place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<rect {place} fill="#3f7d4e"><title>{escape(tooltip)}</title></rect>'


def label(x, y, text):
    """Text that is centred on x."""
    return f'<text x="{x:g}" y="{y:g}" text-anchor="middle">{escape(text)}</text>'


def document(width, height, pieces):
    size = f'width="{width:g}" height="{height:g}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">',
        f'<rect {size} fill="white"/>',
        *pieces,
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
