"""The process that starts engines on another computer, or under torchrun, and passes their calls on."""
