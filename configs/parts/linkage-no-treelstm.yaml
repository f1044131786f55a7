# No messages along the dependencies under the scorer across articles.
extends: parts/linkage
encoder: {layers: []}
