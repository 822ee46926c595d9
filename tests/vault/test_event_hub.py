from amem_desktop.vault.events import EventHub
from amem_desktop.vault.settings import ModelChoice


def test_the_choice_is_that_of_the_last_client_still_attending():
    hub, small, large = EventHub(), ModelChoice("small"), ModelChoice("large")
    clients = [(choice, lambda _: None) for choice in (small, large, small)]
    for client in clients:
        hub.subscribe(*client)

    hub.leave(*clients[-1])

    assert hub.subscriber_choice == large
