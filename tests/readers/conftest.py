import io

import openpyxl
import pytest

from ray_absa.readers.dumps import Columns, plan_sources
from ray_absa.readers.files import find_files


@pytest.fixture(scope="session")
def read():
    def read(*inputs, **columns):
        sources = plan_sources(find_files(inputs), Columns(**columns))
        return [review for source in sources for review in source.reviews()]

    return read


@pytest.fixture
def texts(read, write):
    """Each row's error, or else its text, from a file with this name and content."""
    return lambda name, content, **columns: [
        review.error or review.text for review in read(write(name, content), **columns)
    ]


@pytest.fixture
def workbook():
    def make(rows, change=lambda book: None):
        book, buffer = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        change(book)
        book.save(buffer)
        return buffer.getvalue()

    return make
