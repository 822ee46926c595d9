"""Failures that a person can act on. Each message is one sentence that names the cause."""


class AmemError(Exception):
    """Base of every expected failure."""


class UnreadableLogError(AmemError):
    """A file cannot be imported."""


class InvalidRequestError(AmemError):
    """The caller asked for something that does not exist or cannot be done."""


class VaultError(AmemError):
    """The vault cannot be opened or written."""


class UnreadableVaultError(VaultError):
    """Its file is damaged, or of a newer release."""


class EngineError(AmemError):
    """The engine process cannot be reached, or failed unexpectedly."""


class EngineStoppedError(EngineError):
    def __init__(
        self, message: str = "The engine stopped; all that was finished is saved."
    ) -> None:
        super().__init__(message)


class EmbedderUnavailableError(AmemError):
    """The embedding model cannot be loaded."""


class JudgeUnavailableError(AmemError):
    """The model that scores relevance cannot be loaded or reached."""


class ModelUnavailableError(AmemError):
    """The server or the model is at fault, not the note: work waits instead of failing."""


class MissingExtraError(AmemError):
    """An optional part, or a program that it needs, is not installed."""


class BadReplyError(AmemError):
    """The model's reply to one prompt cannot be used."""


class NoReplyError(BadReplyError):
    """The server failed or timed out on one prompt; the prompt or the server may be at fault."""


class HoldsSecretsError(AmemError):
    """An export was not written, so that the user can choose what becomes of its secrets."""


class CancelledError(AmemError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)
