# The public surface. test_public_api.py fails if any of it is removed or changed.
# Add a line to make a name public; never edit or delete one after a release.

# What can be imported. A default of ... may be any value.
modules:
  graphcoref:
    - __version__
    - load(model='default', *, parser=None, encoder=None, device='cpu', precision='float32')
    - Document(id, text, date=None, meta=..., sentences=None, parse=None, mentions=None, source='')
    - GraphcorefError
    - Index(folder, resolver=None)
    - Result
    - Result.load(path)
  graphcoref.errors: [InputError, OutputError, ConfigError, ModelError, BackendError,
    GraphcorefWarning]
  graphcoref.progress:
    - show_progress()
  graphcoref.formats:
    - read_documents(inputs, *, strict=False, text_column=None, id_column=None, date_column=None, date_order=None, mentions=None, keep_mentions=False)
    - as_documents(items)
    - read_labelled(path)
    - read_corrections(path)
  graphcoref.backends:
    - DaskBackend(address=None, *, workers=None)
    - DaskBackend.close(self)
  graphcoref.parsers:
    - load_parser(name='compact')
  graphcoref.evaluation:
    - evaluate(resolver, corpus, *, protocol='gold-mentions', split='test', alone=None, seed=0, yang2015=None)
    - find_mistakes(evaluation, *, examples=3)
    - load_corpus(path)
  graphcoref.metrics:
    - score_chains(key, response, *, singletons=True)
    - conll_f1(gold_labels, predicted_labels)
  graphcoref.viz:
    - plot_dependencies(document, sentence=0, *, top_down=False)
    - plot_candidates(graphs, mentions=(), *, kind='event', top=5, across=None)
    - plot_clusters(graphs, step=-1, *, events=3, lowest=0.5)
    - plot_chains(evaluation, *, kind='event', chains=8)
    - plot_training(*folders, stages=())
  graphcoref.data:
    - Document
    - MentionSpan(start, end, kind, type=None, spans=())
    - KINDS
    - ROLES
  graphcoref.graphs: [dgl]
  graphcoref.registry: [features, layers, detectors, scorers, policies, clusterers,
    evidence, retrieval]
  graphcoref.plugins:
    - load_plugin(path)
  graphcoref.testing:
    - ContractError
    - check_features(name, /, **options)
    - check_layer(name, /, **options)
    - check_detector(name, /, **options)
    - check_scorer(name, /, **options)
    - check_policy(name, /, **options)
    - check_clusterer(name, /, **options)
    - toy_corpus(*, topics=10, seed=0)
    - write_toy_corpus(path, *, topics=10, seed=0)
  graphcoref.features:
    - TokenFeatures
    - TokenFeatures.costly
    - TokenFeatures.prepare(self, documents)
    - TokenFeatures.fit(self, prepared)
    - TokenFeatures.forward(self, prepared)
    - TokenFeatures.views(self, prepared)
    - TokenFeatures.embed_phrases(self, phrases)
  graphcoref.layers:
    - GraphLayer
    - GraphLayer.sentences_only
    - GraphLayer.forward(self, graph, states)
  graphcoref.mentions:
    - MentionDetector
    - MentionDetector.forward(self, documents, graph, inputs)
    - MentionDetector.loss(self, labelled, graph, inputs)
  graphcoref.scorers:
    - PairScorer
    - PairScorer.reads_evidence
    - PairScorer.embed(self, batch, inputs, states)
    - PairScorer.forward(self, graph, table, embedded)
    - PairScorer.loss(self, graph, table, embedded, chains)
  graphcoref.evidence:
    - Evidence
    - Evidence.describe(self, batch)
    - Evidence.forward(self, pairs)
    - CandidatePairs.same(self, name)
    - CandidatePairs.__getitem__(self, name)
  graphcoref.retrieval:
    - Retrieval
    - Retrieval.forward(self, table, stories)
  graphcoref.policies:
    - MergePolicy
    - MergePolicy.sums(self, table)
    - MergePolicy.forward(self, graph)
    - LearnedPolicy
    - LearnedPolicy.observe(self, graph)
    - LearnedPolicy.logits(self, observation)
    - Observation(chosen, pairs, kinds, edges, graph=None)
  graphcoref.clusterers:
    - Clusterer
    - Clusterer.steps(self, graph, policy, thresholds)
    - Step(graph, scores, contracted)

# What callers and components are handed.
objects:
  resolver:
    - resolve(documents, *, threshold=None, scope='collection', corrections=None, backend=None)
    - graphs(documents, *, threshold=None)
    - manifest
  manifest: [name, dev_scores, train_topics, dev_topics, plugins]
  result:
    - documents
    - mentions
    - chains
    - events
    - entities
    - arguments
    - links
    - skipped
    - model
    - stories
    - quotes
    - to_pandas(table='mentions')
    - explain(first, second)
    - resolved_text(document_id)
    - to_networkx()
    - to_dict()
    - save(path)
  document: [id, text, date, meta, sentences, parse, mentions, tokens, words, citation, story,
    copy_of]
  citation: [title, source, url]
  parse: [lemmas, tags, heads, relations]
  mention: [id, document, start, end, text, kind, type, chain, confidence, spans, status, speaker]
  chain: [id, kind, name, type, mentions, arguments, status, importance, date, figures]
  story: [id, name, documents, events]
  result_quote: [document, start, end, speaker, direct]
  days: [start, end]
  figure: [value, of, mention, bound]
  argument: [event, entity, role, evidence]
  link: [mentions, score]
  explanation: [first, second, corefer, path, links, score, shared_arguments]
  shared_argument: [chain, roles]
  collection: [documents, skipped]
  skipped: [source, reason]
  index:
    - add(documents, *, threshold=None, corrections=None, replace=False, backend=None)
    - export()
    - ids()
    - remove(ids)
    - find(chain)
    - correct(corrections, *, replace=False)
    - changes(since=None)
    - save(path, *, table=None)
  addition: [added, unchanged, merged, replaced]
  changes: [since, documents, new_stories, new_events, updates, result, about(chain), to_dict()]
  update: [event, documents, earlier_status, status_changed]
  graphs: [documents, dependencies, candidates, clusters, steps]
  step: [graph, scores, contracted]
  cluster_graph:
    - __len__
    - labels
    - kinds
    - sizes
    - edges
    - barred
    - sums
    - arguments
    - contract(pairs)
    - heterograph()
  coreference_edges: [__len__, pairs, count, mean, lowest, highest]
  mention_span: [start, end, kind, type, spans]
  mention_batch:
    - documents
    - graph
    - table
    - tokens(column)
    - span_mean(values)
  mention_table: [__len__, __getitem__]
  labelled_document: [document, chains, topic, subtopic]
  evaluation:
    - protocol
    - split
    - label
    - scores
    - within_document
    - detection
    - notes
    - result
    - gold
    - to_dict()
  scores:
    - muc
    - bcub
    - ceafm
    - ceafe
    - blanc
    - lea
    - pairwise
    - conll
    - to_dict()
  score: [recall, precision, f1]
  mistakes: [kind, error, cause, count, examples]
  example: [first, second, count]
  quote: [document, start, end, before, text, after]
  parser:
    - parse(documents)
  registry:
    - register(name)
    - names()

# All that a subclass must write.
to_implement:
  graphcoref.features.TokenFeatures: [prepare]
  graphcoref.layers.GraphLayer: [forward]
  graphcoref.mentions.MentionDetector: [forward]
  graphcoref.scorers.PairScorer: [forward]
  graphcoref.evidence.Evidence: [forward]
  graphcoref.retrieval.Retrieval: [forward]
  graphcoref.policies.MergePolicy: [forward]
  graphcoref.policies.LearnedPolicy: [logits, observe]
  graphcoref.clusterers.Clusterer: [steps]

entry_point_groups:
  features: graphcoref.features
  layers: graphcoref.layers
  detectors: graphcoref.mentions
  scorers: graphcoref.scorers
  evidence: graphcoref.evidence
  retrieval: graphcoref.retrieval
  policies: graphcoref.policies
  clusterers: graphcoref.clusterers

# Registered names, with their options. A stored model relies on the defaults too.
components:
  features:
    characters: {vectors: null, length: 20, size: 20}
    dependency: {vectors: words.txt}
    lemma: {vectors: words.txt}
    pos: {size: 50}
    syntax: {}
    transformer: {model: sentence-transformers/all-MiniLM-L6-v2, layers: [-1], phrases: null,
      context: 0, static_phrases: false}
    word: {vectors: words.txt}
  layers:
    bilstm: {}
    gat: {heads: 2}
    gcn: {}
    rgcn: {bases: 4}
    sage: {}
    topdown: {}
    treelstm: {}
  detectors:
    given: {}
    tagger: {width: 128, layers: [{name: bilstm}], dropout: 0.2, conventions: [], rules: true}
  scorers:
    alpha-mix: {alpha: null, kernels: 32, size: 64, dropout: 0.4, members: 1, negatives: 5,
      partners: states, dropout_before: dense}
    ccnn: {kernels: 8, row_width: 32, size: 4, hidden: 64, noise: 0.5, hiding: 0.4, views: false,
      difference: false, residual: false, informed: false, shortcut: false}
    contrastive-ccnn: {beside: 0, kernels: 32, size: 64, dropout: 0.4, context: 0, negatives: 5, members: 1,
      subset: all, dropout_before: dense, gates: false}
    core: {hidden: 1000, size: 250, dropout: 0.25, cross_entropy: 1.0, attraction: 2.0, repulsion: 0.0,
      batch: 272, document_weight: 10.0}
    core-input: {document_weight: 10.0}
    ffnn: {hidden: [300, 100], context: 0, negatives: 5, members: 1}
    lemma-delta: {}
    ranker: {size: 256, hidden: 128, dropout: 0.2}
    same-lemma: {match: head}
    svm: {penalty: 0.01, context: 0, negatives: 5}
    tree-similarity: {hidden: 50, negatives: 5, subset: all}
  evidence: {story: {}, meaning: {}, wording: {}, agreement: {}, position: {}, traits: {},
    profiles: {}, strings: {}, distance: {}, salience: {}, speakers: {}, events: {}, votes: {},
    statuses: {}}
  retrieval:
    neighbours: {narrow: 0}
    antecedents: {before: 50, ahead: 14, same: 6}
  policies:
    average: {}
    complete: {}
    joint: {layers: [{name: sage}], width: 16, hidden: 48, dropout: 0.1, reach: 3.0, arguments: true,
      floor: 0.0}
    neural: {hidden: 32}
    single: {}
    thesis-neural: {hidden: 25, examples: 4000, caution: 1}
  clusterers:
    connected: {lemma_delta: false, delta: null, recipe: pipeline}
    contraction: {pace: 1.0, growth: 0.0}
    two-pass: {pace: 1.0, within: null}

names:
  config_keys: [name, kinds, parser, encoder.width, encoder.layers, encoder.residual,
    encoder.dropout, encoder.features, detector.name, candidates.complete, candidates.similar,
    candidates.related, candidates.within, candidates.preceding, scorer.name, policy.name,
    clusterer.name, thresholds.event, thresholds.entity, training.protocol, training.extra,
    training.extra_tokens, training.unvalidated, training.sample_sizes, training.strangers,
    training.detector.epochs, training.detector.optimizer, training.detector.learning_rate,
    training.detector.weight_decay, training.scorer.epochs, training.scorer.optimizer,
    training.scorer.learning_rate, training.scorer.weight_decay, training.policy.epochs,
    training.policy.optimizer, training.policy.learning_rate, training.policy.weight_decay,
    training.policy.rollouts, training.policy.signal, training.policy.folds,
    training.policy.held_out, frames.width, frames.layers, frames.residual, frames.dropout,
    article.width, article.layers, article.residual, article.dropout, article.features,
    article.tuning_rank, article.deferred,
    article.retrieval.name, article.evidence, article.scorer.name,
    article.thresholds.event, article.thresholds.entity, retrieval.name, candidates.namesakes,
    evidence, training.splits.train, training.splits.dev, training.splits.test, training.shares,
    training.openings, training.distractors, training.frames.epochs, training.frames.optimizer,
    training.frames.learning_rate, training.frames.weight_decay, training.scorer.collections,
    training.policy.mentions, training.detector.patience, training.scorer.patience,
    training.policy.patience, training.policy.caution]
  configs: [accurate, default, papers/bilstm-ccnn-nc, papers/cce, papers/ccnn-agg, papers/ccnn-nc,
    papers/ccnn-nc-ensemble, papers/ccnn-roots, papers/core, papers/core-cce, papers/core-cce-lemma,
    papers/core-lemma, papers/core-lemma-delta, papers/core-unsupervised, papers/ffnn-agg,
    papers/ffnn-nc, papers/joint-entities, papers/joint-events, papers/same-lemma-all,
    papers/same-lemma-any, papers/svm, papers/treelstm-roots, papers/treelstm-subtrees,
    papers/core-lemma-delta-pipeline, papers/joint-events-treelstm, papers/ccnn-nc-repeated]
  protocols: [gold-mentions, no-singletons, end-to-end, core, tanner, tanner-filtered, tanner-gold,
    tanner-pairs, tanner-repeated]
  tables: ["4.2", "4.3", "4.6", "5.1", "5.3", "5.4", "5.5", "5.6", core, core-within, ablation,
    training-size, distortion, depth]
  output_suffixes: [.conll, .conllu, .csv, .gexf, .graphml, .html, .json, .txt, .xlsx]
  spacy_settings: [model, scope]

# An argument is its name and argparse's `nargs`. A flag is followed by its value, if it takes one.
commands:
  graphcoref:
    arguments: [["COMMAND", "A..."]]
    flags: [--version]
  graphcoref resolve:
    arguments: [["INPUT", "+"]]
    flags: [--strict, --text-column NAME, --id-column NAME, --date-column NAME,
      --date-order dmy|mdy|ymd, --mentions FILE, --keep-mentions, -o OUT, --output OUT,
      --model NAME|DIR, --parser NAME, --encoder DIR, --device cpu|cuda, --precision float32|int8,
      --plugin FILE.py, --threshold T, --corrections FILE, --backend local|dask,
      --address HOST:PORT, --workers N, --scope collection|document,
      --table mentions|events|entities|quotes|stories|nodes|edges]
  graphcoref export:
    arguments: [["RESULT.json", null]]
    flags: [-o OUT, --output OUT, --table mentions|events|entities|quotes|stories|nodes|edges]
  graphcoref timeline:
    arguments: [["SOURCE", null]]
    flags: [--about NAME, --story ID, --all, --json]
  graphcoref show:
    arguments: [["SOURCE", null], ["NAME|CHAIN", null]]
    flags: [--all, --json]
  graphcoref index:
    arguments: [["ACTION", "A..."]]
  graphcoref index add:
    arguments: [["DIR", null], ["INPUT", "+"]]
    flags: [--strict, --text-column NAME, --id-column NAME, --date-column NAME,
      --date-order dmy|mdy|ymd, --mentions FILE, --keep-mentions, --replace, --model NAME|DIR,
      --parser NAME, --encoder DIR, --device cpu|cuda, --precision float32|int8, --plugin FILE.py,
      --threshold T, --corrections FILE, --backend local|dask, --address HOST:PORT, --workers N]
  graphcoref index export:
    arguments: [["DIR", null]]
    flags: [-o OUT, --output OUT, --table mentions|events|entities|quotes|stories|nodes|edges]
  graphcoref index changes:
    arguments: [["DIR", null]]
    flags: [--since DATE, --about NAME, --all, --json]
  graphcoref index list:
    arguments: [["DIR", null]]
  graphcoref index remove:
    arguments: [["DIR", null], ["ID", "+"]]
  graphcoref index find:
    arguments: [["DIR", null], ["CHAIN", "+"]]
  graphcoref index correct:
    arguments: [["DIR", null], ["FILE", null]]
    flags: [--replace]
  graphcoref train:
    arguments: [["CONFIG", "?"]]
    flags: [-o DIR, --output DIR, --from NAME|DIR, --seed N, --corpus PATH, --set KEY=VALUE,
      --plugin FILE.py, --train FILE|TOPIC, --dev FILE|TOPIC, --test FILE|TOPIC, --device cpu|cuda]
    required: [-o, --output, --corpus]
  graphcoref compare:
    arguments: [["CONFIG", "+"]]
    flags: [-o DIR, --output DIR, --seeds N, --folds N, --corpus PATH, --set KEY=VALUE, --plugin FILE.py,
      --train FILE|TOPIC, --dev FILE|TOPIC, --test FILE|TOPIC, --device cpu|cuda, "--sweep KEY=A,B", --json]
    required: [--corpus]
  graphcoref evaluate:
    flags: [--corpus PATH, --model NAME|DIR, --parser NAME, --encoder DIR, --device cpu|cuda,
      --precision float32|int8, --plugin FILE.py, --protocol NAME, --split train|dev|test,
      --alone topic|three, --seed N, --yang2015 DIR, --errors, --json]
    required: [--corpus]
  graphcoref scoreboard:
    flags: [--data DIR, --model NAME|DIR, --split dev|test, --only CORPUS, --json, --parser NAME,
      --encoder DIR, --device cpu|cuda, --precision float32|int8, --plugin FILE.py]
    required: [--data]
  graphcoref score:
    arguments: [["KEY", null], ["RESPONSE", null]]
    flags: [--no-singletons, --cross-document, --json]
  graphcoref reproduce:
    arguments: [["TABLE", "*"]]
    flags: [--list, --corpus PATH, -o DIR, --output DIR, --quick, --vectors FILE, --characters FILE,
      --yang2015 DIR]
  graphcoref doctor:
    flags: [--model NAME|DIR, --parser NAME, --encoder DIR, --device cpu|cuda,
      --precision float32|int8, --plugin FILE.py]
