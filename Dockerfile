FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        antiword djvulibre-bin ghostscript tesseract-ocr tesseract-ocr-eng tesseract-ocr-rus \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system --create-home --home-dir /library citarium

USER citarium
ENV CITARIUM_HOME=/library
VOLUME /library
EXPOSE 8000
ENTRYPOINT ["citarium"]
CMD ["serve", "--host", "0.0.0.0"]
