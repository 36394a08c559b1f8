# Publishes catalogue.toml, or the book's games if there is none, with the sheet maker. See docs/publishing.md.
name: Pages

on:
  workflow_dispatch:
    inputs:
      moved-from:
        description: The site's former address, once after a change of domain or to https
        type: string

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the sheet maker
        run: web/build
      - name: Fetch the live site's record, so that none of its links can be lost
        env:
          URL: ${{ steps.pages.outputs.base_url }}
        run: |
          mkdir public
          status=$(curl -sSL --retry 3 -o record.json -w '%{http_code}' "$URL/hexsheet-site.json")
          case $status in
            200) mv record.json public/hexsheet-site.json ;;
            404) echo "This is the first time." ;;
            *) echo "The live site answered $status." && exit 1 ;;
          esac
      - name: Write the site
        env:
          URL: ${{ steps.pages.outputs.base_url }}
          MOVED_FROM: ${{ inputs.moved-from }}
        run: |
          if [ -f catalogue.toml ]; then set -- catalogue.toml; fi
          if [ -n "$MOVED_FROM" ]; then set -- "$@" --moved-from "$MOVED_FROM"; fi
          cargo run --release --locked -- publish "$@" -o public --base-url "$URL" --editor web/dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v5
