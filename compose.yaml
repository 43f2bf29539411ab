# Stock n8n with a browser beside it, for pages that JavaScript fills in: docker compose up -d
# Then open http://localhost:5678 and install the package under Settings > Community Nodes.
services:
  n8n:
    image: n8nio/n8n:2.41.1
    restart: unless-stopped
    ports:
      - 127.0.0.1:5678:5678
    environment:
      # Every Crawl4AI node then uses this browser, with no credential to set up.
      CRAWL4AI_BROWSER_URL: http://browser:9222
      N8N_UNVERIFIED_PACKAGES_ENABLED: 'true'
    volumes:
      - n8n:/home/node/.n8n
    networks: [default, browser]
    depends_on: [browser]

  browser:
    image: chromedp/headless-shell:stable
    restart: unless-stopped
    init: true
    shm_size: 1gb
    mem_limit: 2gb
    # Chromium 155 and later would otherwise drop some redirected API calls of a controlled page.
    command: ['--disable-features=AvoidCorsURLLoaderRestartOnRedirect']
    # Its port has no password, so it is not published.
    networks: [browser]

networks:
  # n8n answers all of the browser's requests, so the browser needs no way out.
  browser:
    internal: true

volumes:
  n8n:
