import pytest

from tests.support import two_edition_book
from tests.support.static_host import StaticHost


@pytest.fixture(scope="session")
def hosted_site(cached_directory):
    return two_edition_book.build_hosted_site(cached_directory)


@pytest.fixture(scope="session")
def extracted_zip(cached_directory):
    return two_edition_book.build_extracted_zip(cached_directory)


@pytest.fixture
def host(hosted_site):
    with StaticHost(hosted_site, "/a/b/") as static_host:
        yield static_host
