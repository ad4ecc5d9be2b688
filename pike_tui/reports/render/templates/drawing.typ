// Draws what reports/art/shapes.py describes.
#import "look.typ": colour, faint

#let drawing(it, zoom: 1) = box(width: it.width * zoom * 1mm, height: it.height * zoom * 1mm, {
  let unit = zoom * 1mm
  for line in it.lines {
    let points = line.points.map(point => point.map(value => value * unit))
    let pen = if line.weight > 0 { (
      paint: if line.faint { faint } else { colour(line.ink) }, thickness: line.weight * unit, join: "round",
      dash: if line.dashes == () { none } else { line.dashes.map(value => value * 1mm) },
    ) }
    place(top + left, if line.fill == "" {
      curve(stroke: pen, curve.move(points.first()), ..points.slice(1).map(curve.line))
    } else {
      polygon(stroke: pen, fill: colour(line.fill), ..points)
    })
  }
  for label in it.labels { context {
    let lettering(size) = text(size * unit, fill: colour(label.ink), ..if label.bold { (stretch: 75%, weight: 700) }, label.text)
    let room = if label.room == 0 and label.anchor == "start" and label.turn == 0 { it.width - label.x } else { label.room }
    let fit = if room == 0 { 1 } else { calc.min(1, room * unit / (measure(lettering(label.size)).width + 0.1pt)) }
    let fitted = lettering(fit * label.size)
    let (width, height) = measure(fitted)
    let shift = (start: 0pt, middle: width / 2, end: width).at(label.anchor)
    place(top + left, dx: label.x * unit, dy: label.y * unit, rotate(label.turn * 1deg, origin: top + left,
      move(dx: -shift, dy: -height / 2, box(width: width + 1pt, fitted))))
  } }
})

#let crest(it, size) = drawing(it.drawing, zoom: size / 10mm)

#let shrunk(it) = layout(size => drawing(it, zoom: calc.min(1, size.width / (calc.max(1, it.width) * 1mm))))
