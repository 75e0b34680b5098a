"""What every connection to PostgreSQL shares."""

from typing import Any

# A URL may override these. A server that vanishes without a word is given up in two minutes.
PATIENCE: dict[str, Any] = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "keepalives_count": 6,
    "tcp_user_timeout": 120_000,
}
