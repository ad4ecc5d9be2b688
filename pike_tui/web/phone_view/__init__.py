"""What a page is sent: the match as plain data, in which every button carries the command to post back."""

from pike_tui.web.phone_view.detail import phone_detail
from pike_tui.web.phone_view.view import PhoneView, phone_view

__all__ = ["PhoneView", "phone_detail", "phone_view"]
