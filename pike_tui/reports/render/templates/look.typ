// The colours and lettering that the other templates share.
#let ink = rgb("#17181c")
#let accent = rgb("#b3261e")
#let hazard = rgb("#f6c700")
#let quiet = rgb("#55585f")
#let wash = rgb("#f1f1f3")
#let faint = luma(165)
#let long-word = int(sys.inputs.short-word)

#let colour(name) = if name == "black" { black } else if name == "white" { white } else { rgb(name) }
#let team-colour(crest) = if crest == none { ink } else { colour(crest.colour) }

#let would-break = regex(`[-/|–—\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]`.text)

// A word too long for any column may break anywhere, but only if it has a line to itself and still does not fit.
#let words(string) = string.split(" ").map(word => {
  let letters = word.clusters()
  if letters.len() > long-word { box(letters.join("\u{200b}")) } else if would-break in word { box(word) } else { word }
}).join(" ")

#let condensed = text.with(stretch: 75%, weight: 700)
#let capitals(string, ..style) = condensed(..style, words(upper(string)))

// The width of the widest piece that must stay on one line.
#let widest-word(string, lettering) = calc.max(..string.split(" ").map(word => {
  let letters = word.clusters()
  measure(lettering(letters.slice(0, calc.min(letters.len(), long-word)).join(default: ""))).width
})) + 0.2pt

// Lettering made smaller until no word is wider than `room`, and the whole takes about `lines` lines at most.
#let fitted(string, lettering, size, room, lines: 2) = {
  let whole = measure(lettering(string, size)).width + 0.1pt
  let spread = if lines == 1 { 0.99 } else { lines * 0.8 }
  let word = widest-word(string, word => lettering(word, size))
  lettering(string, size * calc.min(1, room / word, calc.max(0.5, room * spread / whole)))
}

#let slanted(width, height, lean: 0.25, ..style) = polygon(
  ..style, (height * lean, 0pt), (width, 0pt), (width - height * lean, height), (0pt, height),
)

#let stripes(width, height) = box(width: width, height: height, fill: hazard, clip: true, {
  for at in range(int(width / (3 * height)) + 2) {
    place(dx: (3 * at - 1) * height, slanted(2.2 * height, height, lean: 0.7, fill: ink))
  }
})
