"""The parts of the sandbox: bubblewrap, the sharing of cores, and the watch over what a confined process uses."""
