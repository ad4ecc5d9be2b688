// The parts that give a page its look: masthead, headings, scoreline, tiles and cards.
#import "look.typ": *
#import "drawing.typ": crest, drawing

#let headline(string, size) = capitals(string, size: size, weight: 800, style: "italic")

#let masthead(doc) = block(width: 100%, below: 3.6mm, layout(size => {
  set par(leading: 0.3em)
  let badge = if doc.crest == none { 0mm } else { 17mm }
  let room = size.width - badge - 50mm
  block(width: 100%, below: 0pt, stroke: (bottom: 1.6pt + ink), {
    place(bottom + right, drawing(doc.skyline, zoom: 0.9))
    grid(
      columns: (badge, room), align: bottom, inset: (bottom: 2.4mm),
      if doc.crest != none { crest(doc.crest, 14mm) } else { box(height: 13mm) },
      {
        let long = measure(headline(doc.title, 19pt)).width > room
        title(fitted(doc.title, headline, if long { 20pt } else { 30pt }, room, lines: if long { 2 } else { 1 }))
        if doc.subtitle != "" { block(above: 2.4mm, par(leading: 0.45em, text(10pt, fill: quiet, weight: 500, words(doc.subtitle)))) }
      },
    )
  })
  block(above: 0.8pt, stripes(size.width, 1.5mm))
}))

#let section-heading(it, size) = heading(level: 2, context {
  set text(size, fill: team-colour(it.crest))
  set par(leading: 0.3em)
  let em = text.size
  let mark = if it.crest == none { slanted(0.5 * em, 0.7 * em, fill: accent) } else {
    box(width: 1.3 * em, height: 0.7 * em, place(horizon, crest(it.crest, 1.3 * em)))
  }
  grid(
    columns: (auto, auto, 1fr), column-gutter: 0.35em, align: horizon,
    mark, capitals(it.text), line(length: 100%, stroke: 0.5pt + text.fill),
  )
})

// The winner's score is white on a solid bar, and any other stands in an outline.
#let score-bar(side, width, height) = box(width: width, height: height, {
  let paint = team-colour(side.crest)
  place(slanted(width, height, lean: 0.2, fill: if side.won { paint }, stroke: 1pt + paint))
  place(center + horizon, text(fill: if side.won { white } else { paint },
    fitted(side.score, headline, height * 1.02, width - 0.45 * height, lines: 1)))
})

#let scoreline(it) = block(breakable: false, spacing: 3mm, layout(size => {
  set par(leading: 0.3em)
  let height = if it.sides.len() > 2 { 13mm } else { 20mm }
  let half = if it.sides.len() == 1 { size.width } else { size.width / 2 }
  let digits = calc.max(0pt, ..it.sides.map(side => measure(headline(side.score, height * 1.02)).width))
  let bar = if digits == 0pt { 0pt } else { calc.min(half * 0.42, calc.max(1.25 * height, digits + 0.55 * height)) }
  let cells = it.sides.enumerate().map(((at, side)) => {
    let mirrored = it.sides.len() == 2 and at == 1
    let badge = if side.crest == none { 0pt } else { 0.8 * height }
    let room = half - bar - badge - 5mm
    let parts = (
      if side.crest != none { crest(side.crest, badge) },
      align(if mirrored { right } else { left }, {
        text(fill: team-colour(side.crest), fitted(side.name, headline, height * 0.34, room))
        if side.note != "" { block(above: 1.8mm, text(9pt, fill: quiet, weight: 500, words(side.note))) }
      }),
      if bar > 0pt { score-bar(side, bar, height) },
    )
    let order(items) = if mirrored { items.rev() } else { items }
    grid(columns: order((badge, room, bar)), column-gutter: 2.5mm, align: horizon, ..order(parts))
  })
  grid(columns: (half,) * calc.clamp(cells.len(), 1, 2), row-gutter: 2mm, align: horizon, ..cells)
  if it.counts != "" { block(above: 1.8mm, width: 100%, align(center, capitals(it.counts, size: 8.5pt, fill: quiet, tracking: 0.08em))) }
}))

#let tiles(it, paint) = if it.tiles != () { block(spacing: 2.6mm, layout(size => {
  set par(leading: 0.3em)
  let (gap, pad) = (1.4mm, 1.7mm)
  let name(string) = capitals(string, size: 0.82em, fill: quiet, tracking: 0.04em)
  let wordy = it.tiles.any(tile => tile.value.clusters().len() > 12)
  let value(tile) = condensed(if wordy { 1.35em } else { 1.7em }, words(tile.value))
  let wants = it.tiles.map(tile => calc.min(size.width, 2 * pad + 1pt + calc.max(measure(name(tile.label)).width, measure(value(tile)).width)))
  // The fewest rows that hold the tiles, evenly filled.
  let rows = range(1, wants.len() + 1).map(count => it.tiles.zip(wants).chunks(calc.ceil(wants.len() / count))).find(rows => {
    rows.all(row => row.map(array.last).sum() + gap * (row.len() - 1) <= size.width)
  })
  block(breakable: false, stack(spacing: gap, ..rows.map(row => {
    let (room, widths) = (size.width - gap * (row.len() - 1), row.map(array.last))
    let even = calc.max(..widths) * row.len() <= room
    grid(
      columns: widths.map(width => if even { 1fr } else { width + (room - widths.sum()) / row.len() }),
      column-gutter: gap, fill: wash, stroke: (left: 1.6pt + paint), inset: (x: pad, y: 1.5mm),
      ..row.map(((tile, _)) => stack(spacing: 1.3mm, name(tile.label), value(tile))),
    )
  })))
})) }

// The title is on a slanted tab no wider than it needs, to spare ink. The note stands beside it, or else below.
#let card-head(it, paint) = layout(size => {
  set par(leading: 0.3em)
  let (pad, lean) = (2.4mm, 2mm)
  let badge = if it.crest == none { 0mm } else { 7mm }
  let room = size.width - 2 * pad - lean - badge
  let name = fitted(it.title, (string, size) => capitals(string, size: size, fill: white), 1.35 * text.size, room)
  let width = calc.min(room, measure(name).width + 0.5pt)
  let tab = block(inset: (x: pad, y: 1.7mm), width: width + 2 * pad, name)
  let (width, height) = measure(tab)
  let note = text(weight: 600, words(it.note))
  let beside = measure(note).width + 2 * pad + lean + badge + width <= size.width
  block(width: 100%, stroke: (bottom: 1pt + paint), below: 0pt, {
    place(block(width: width, height: height, fill: paint, radius: (top-left: 2mm)))
    place(dx: width - 0.3pt, polygon(fill: paint, (0pt, 0pt), (lean, 0pt), (0.3pt, height), (0pt, height)))
    if it.crest != none { place(top + right, dx: -1.6mm, dy: height / 2 - 2.4mm, crest(it.crest, 4.8mm)) }
    grid(columns: (width, 1fr, badge), align: horizon, tab, if beside { align(right, block(inset: (right: if badge == 0mm { pad } else { 0.6mm }), note)) })
  })
  if not beside and it.note != "" { block(inset: (x: pad, top: 1.6mm), above: 0pt, note) }
})

#let card(it, body, height, breakable) = block(
  width: 100%, height: height, breakable: breakable, stroke: 1pt + team-colour(it.crest), radius: 2mm, {
    set text(0.94em)
    block(below: 0pt, sticky: true, card-head(it, team-colour(it.crest)))
    block(width: 100%, inset: (x: 2.4mm, y: 2mm), above: 0pt, body)
  },
)
