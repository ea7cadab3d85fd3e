# pip install openfeature-sdk openfeature-provider-ofrep

from openfeature import api
from openfeature.contrib.provider.ofrep import OFREPProvider
from openfeature.evaluation_context import EvaluationContext

api.set_provider_and_wait(
    OFREPProvider(
        "API_URL/environments/ENVIRONMENT_ID",
        headers_factory=lambda: {"X-API-Key": "API_KEY"},
    )
)
client = api.get_client()

user = EvaluationContext("user-42", {"tags": ["TAG"]})
enabled = client.get_boolean_value("FLAG_KEY", False, user)
print("on" if enabled else "off")
