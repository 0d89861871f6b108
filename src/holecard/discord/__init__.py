"""The Discord bot: a front end on the table service, with no rule or permission of its own."""
