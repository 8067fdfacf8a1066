import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

# The garbage collector would otherwise spend a twentieth of the run on what is never freed.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
