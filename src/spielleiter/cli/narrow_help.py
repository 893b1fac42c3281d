"""Help pages that fit 80 columns."""

from typing import Any

from typer.core import TyperCommand, TyperOption


class NarrowHelp(TyperCommand):
    """Names a switch's opposite in its help text: in a column of its own, long flags are cut off at 80 columns."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for option in self.params:
            if isinstance(option, TyperOption) and option.secondary_opts:
                option.help = f"{(option.help or '').rstrip('.')}. Off: `{option.secondary_opts[0]}`"
                option.secondary_opts, option.show_default = [], False
        super().format_help(ctx, formatter)
