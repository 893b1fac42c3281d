"""The board's colours."""

POWER_COLOURS = {
    "AUSTRIA": "#d1342c",
    "ENGLAND": "#27348b",
    "FRANCE": "#56b4e9",
    "GERMANY": "#33302e",
    "ITALY": "#1fa07a",
    "RUSSIA": "#ffffff",
    "TURKEY": "#f5cf2e",
}
