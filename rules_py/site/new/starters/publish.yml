# Checks the book and publishes it. Once, under Settings > Pages, choose "GitHub Actions" as the source.
# ルールブックを検査して公開します。最初に一度、Settings > Pages の Source で「GitHub Actions」を選んでください。
name: Publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

env:
  # Any other branch, and a pull request, is only checked.
  PUBLISH: ${{ github.ref == format('refs/heads/{0}', github.event.repository.default_branch) }}

jobs:
  build:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      publish: ${{ env.PUBLISH }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pip install -r requirements.txt
      - run: rules-py check --project .
      - if: env.PUBLISH == 'true'
        id: pages
        uses: actions/configure-pages@v6
      - if: env.PUBLISH == 'true'
        run: rules-py build site --project .
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    if: needs.build.outputs.publish == 'true'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
