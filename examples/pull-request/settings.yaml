sources:
  github:
    url: ${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}   # GitHub Actions sets both
    headers:
      Authorization: Bearer ${GITHUB_TOKEN}
      Accept: application/vnd.github+json
