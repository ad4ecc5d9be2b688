// Draws any block.
#import "look.typ": *
#import "broadcast.typ": card, scoreline, section-heading, tiles
#import "drawing.typ": drawing, shrunk
#import "tables.typ": ruled

// Where each column starts, if sections of these heights fit in columns `limit` high.
#let column-starts(heights, limit) = {
  let (starts, used) = ((0,), 0pt)
  for (at, height) in heights.enumerate() {
    if used > 0pt and used + height > limit { starts.push(at); used = 0pt }
    used += height
  }
  starts
}

// Even columns in the largest type that fits the rest of the page, with room left for small print.
#let newspaper(sections, across, top) = layout(area => {
  let gutter = 4.5mm
  let width = (area.width - gutter * (across - 1)) / across
  let room = page.height - top - 28mm
  for size in (9.5pt, 9pt, 8.5pt, 8pt, 7.6pt, 7.3pt, 7pt, 6.7pt) {
    let heights = sections.map(section => measure(text(size, section), width: width).height + 1.3 * size)
    let limit = calc.max(heights.sum(default: 0pt) / across, ..heights)
    while column-starts(heights, limit).len() > across { limit += 2mm }
    if limit <= room {
      let starts = column-starts(heights, limit)
      let filled = starts.zip((..starts.slice(1), sections.len())).map(((from, to)) => [#sections.slice(from, to).join()])
      return text(size, grid(columns: (1fr,) * across, column-gutter: gutter, ..filled))
    }
  }
  text(7pt, columns(across, gutter: gutter, sections.join()))
})

#let draw(it, dense: false, framed: false, height: auto, paint: ink, on-one-page: false) = {
  if it.kind == "Heading" {
    section-heading(it, if dense { 1.2em } else if framed { 11pt } else { 14pt })
  } else if it.kind == "Paragraph" {
    let lettering = (plain: text, lead: condensed.with(size: 1.55em), aside: text.with(size: 0.82em, fill: quiet)).at(it.voice)
    block(lettering(words(it.text)))
  } else if it.kind == "Scoreline" {
    scoreline(it)
  } else if it.kind == "Tiles" {
    tiles(it, paint)
  } else if it.kind == "ItemList" {
    let bold = text.with(weight: 600)
    let label(item) = if item.label == "" { bold(fill: accent, "•") } else { bold(words(item.label)) }
    let room(width) = calc.max(width * 0.35, ..it.items.map(item => widest-word(item.label, bold)))
    layout(size => grid(
      columns: (calc.min(room(size.width), calc.max(0pt, ..it.items.map(item => measure(label(item)).width)) + 0.2pt), 1fr),
      column-gutter: 0.8em, row-gutter: 0.58em,
      ..it.items.map(item => (label(item), words(item.text))).flatten(),
    ))
  } else if it.kind == "Grid" {
    ruled(it, dense)
  } else if it.kind == "Chart" {
    block(breakable: false, above: 1.2em, {
      block(below: 0.5em, capitals(it.title, size: 1.05em))
      layout(size => shrunk(if size.width < 135mm { it.narrow } else { it.drawing }))
    })
  } else if it.kind == "Map" {
    block(breakable: false, shrunk(it.drawing))
  } else if it.kind == "Picture" {
    block(breakable: false, width: 100%, {
      set align(center)
      shrunk(it.drawing)
      if it.caption != "" { block(text(0.82em, fill: quiet, words(it.caption))) }
    })
  } else if it.kind == "Cutouts" {
    page(margin: 0mm, footer: none, place(top + left, drawing(it.drawing)))
  } else if it.kind == "Boxes" {
    let labelled = it.rows.any(row => row.first() != "")
    set par(leading: 1.2mm)
    let widest-group = calc.max(0, ..it.rows.map(row => row.last().map(group => group.width)).flatten()) * 1mm
    let room(width) = calc.max(width * 0.35, calc.min(45mm, width - widest-group - 0.7em.to-absolute()))
    layout(size => grid(
      columns: (calc.min(room(size.width), calc.max(0pt, ..it.rows.map(row => measure([#row.first()]).width)) + 0.2pt), 1fr),
      column-gutter: if labelled { 0.7em } else { 0pt }, row-gutter: 1.2mm, align: horizon,
      ..it.rows.map(((label, groups)) => (
        par(leading: 0.3em, [#words(label)]), par(groups.map(drawing).join(h(1.2mm, weak: true) + "\u{200b}")),
      )).flatten(),
    ))
  } else if it.kind == "Frame" {
    let body = for inner in it.blocks { draw(inner, dense: dense, framed: true, paint: team-colour(it.crest)) }
    // Only a card that is taller than a page may be split.
    layout(size => card(it, body, height, measure(card(it, body, height, false), width: size.width).height > page.height - 30mm))
  } else if it.kind == "SideBySide" and it.dense {
    let sections = ()
    for inner in it.blocks {
      let drawn = draw(inner, dense: true, framed: true)
      if inner.kind == "Heading" or sections == () { sections.push(drawn) } else { sections.last() += drawn }
    }
    set par(leading: 0.42em)
    v(1.5mm)
    context newspaper(sections, it.across, if on-one-page { 0pt } else { here().position().y })
  } else if it.kind == "SideBySide" {
    for row in it.blocks.chunks(it.across) {
      let cells(height) = row.map(inner => [#draw(inner, dense: dense, framed: true, height: height, paint: paint)])
      block(spacing: if framed { 0.7em } else { 3.4mm }, layout(size => {
        // Frames side by side are as tall as each other.
        let width = (size.width - 3mm * (it.across - 1)) / it.across
        let tallest = calc.max(..cells(auto).map(cell => measure(cell, width: width).height))
        grid(columns: (1fr,) * it.across, column-gutter: 3mm, ..cells(if tallest < page.height - 30mm { tallest } else { auto }))
      }))
    }
  } else if it.kind == "PageBreak" and not framed {
    pagebreak(weak: true)
  }
}
