import { type Lesson, pathOf } from "../course.ts";
import { typeset } from "../markdown.ts";
import { each, escape } from "../markup.ts";
import { layout } from "./layout.ts";

function outline(course: Lesson[]): string {
  const entry = (lesson: Lesson) =>
    `<li><span class="number">${lesson.number}</span><span class="title"><a href="${pathOf(lesson)}">${lesson.title}</a></span><span class="blurb">${lesson.blurb}</span></li>`;
  const parts = new Set(course.map(({ part }) => part));
  return each(
    parts,
    (part) =>
      `<h3>${part}</h3><ol class="outline">${each(
        course.filter((lesson) => lesson.part === part),
        entry,
      )}</ol>`,
  );
}

export function homePage(lessons: Lesson[]): string {
  const snippet = `<script src="optlab.js"></script>\n<opt-descent formula="x^2 + 20y^2" start="-4,2" rate="0.045"></opt-descent>`;
  const body = `
<header class="title">
<h1>Optimization for statistics</h1>
<p class="lead">Nearly every estimate is the bottom of some valley. This course is about how to get there, and each of its figures is a working solver that you can take apart.</p>
<p><a class="button" href="lessons/basics/index.html">Start with lesson 0</a></p>
</header>
<figure>
<opt-descent id="home-descent" controls="formula,rate,steps,basins,preset"></opt-descent>
<figcaption><p>Gradient descent, ${typeset(String.raw`x \leftarrow x - \eta\,\nabla f(x)`)}. Drag the ring to start somewhere else, raise the rate until it misbehaves, or type a function of your own.</p></figcaption>
</figure>
<h2 id="course">The course</h2>
<p>It is for students of statistics who have had calculus and linear algebra. Lesson 0 stands alone as a first week.</p>
${outline(lessons)}
<h2 id="ahead">Where it leads</h2>
<p>Add just the right noise to the same rule, and it no longer finds a point. It draws samples from the whole distribution ${typeset("p \\propto e^{-V}")}.</p>
<figure>
<opt-sampler id="home-sampler" preset="crowd" controls="formula,rate,particles,preset"></opt-sampler>
<figcaption><p>Langevin's algorithm, with 100,000 particles that all follow the potential in the box.</p></figcaption>
</figure>
<h2 id="instructors">For instructors</h2>
<p>Any figure goes into your own notes with two lines, and needs no server and no Python.</p>
<pre tabindex="0"><code>${escape(snippet)}</code></pre>
<p>The <a href="widgets/index.html">gallery</a> writes that code for you, also for Quarto and for iframes. There is a <a href="teaching/index.html">schedule for a term, with practice sheets</a>.</p>`;
  return layout({
    title: "Optlab: optimization for statistics",
    description: "A course on optimization for statistics that runs in your browser.",
    root: "",
    body,
  });
}
