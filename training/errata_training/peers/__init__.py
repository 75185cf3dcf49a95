"""What `npm run bench` measures Errata against. The product runs none of it."""
