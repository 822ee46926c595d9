from amem_desktop.domain.settings import ModelChoice
from amem_desktop.engine.event_hub import EventHub


def test_the_choice_is_that_of_the_last_client_still_attending():
    hub, small, large = EventHub(), ModelChoice("small"), ModelChoice("large")
    clients = [(choice, lambda _: None) for choice in (small, large, small)]
    for client in clients:
        hub.attend(*client)

    hub.leave(*clients[-1])

    assert hub.attending_choice == large
