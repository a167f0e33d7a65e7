name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, for its Chromium package.
    container:
      image: node:26
      options: --init --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "*"
      - run: .ci/run
