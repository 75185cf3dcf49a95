/**
 * Correct English of a kind that written corpora have little of: particles, as in "check in", and prepositions with
 * nothing after them. A probe that has met only news takes these for errors, so calibration always trains on them too.
 */
export const SPOKEN_ENGLISH = `
Come in and sit down.
She let the cat in before she went to bed.
We were asked to hand in our essays by Friday.
He never gives in, even when he is wrong.
Thieves broke in while we were away.
Can you plug in the kettle?
I stayed in last night and read.
You have to log in with your old password.
They all joined in for the last song.
The tide was coming in fast.
I dropped in to say hello.
Did you fill in the last page?
Her cousin is flying in from Madrid tonight.
We moved in two weeks ago and love it.
He rushed in without knocking.
Could you bring the washing in, please?
She phoned in sick again.
It took a while for the news to sink in.
The tablets should kick in soon.
Everyone chipped in for the present.
Is the manager in today?
Count me in!
I went in there once and never went back.
He looked in on his neighbour after work.
The nurse showed us in and closed the curtain.
They squeezed me in at short notice, which was kind.
That is the hotel we stayed in.
What kind of music are you interested in?
I had to send the camera in to be mended.
She popped in with some soup.
A truck pulled in behind us.
We ordered in because nobody wanted to cook.
The results came in this morning.
I got in at six and went straight to sleep.
He turned in his badge and left.
Guests must sign in at the desk.
Breathe in slowly, then breathe out.
They threw in a free case as well.
When I first ran in, the place was empty.
I will be in on Thursday if you want to talk.
The new boy did not fit in at first.
Stop in and see us next time you are here.
Turn the light on, please.
What is going on here?
Hold on, I will get a pen.
She tried on three coats and bought none.
Come on, we will miss the start!
They carried on talking as if nothing had happened.
Put your shoes on before you go out.
It is time to move on.
I will pass your message on to him.
The heating has been on all day.
We can sort that out later on.
That is what I am working on right now.
He is someone you can count on.
From then on we got on very well.
Hang on a second and I will check.
They sell cards, pens, maps and so on.
What are you waiting for?
This is just what I was hoping for.
It was more than we had paid for.
What is this button for?
The garden is well cared for.
Who did you give it to?
You can stay if you want to.
I did not mean to.
She is easy to talk to.
It is something to look forward to.
That is the best one I can think of.
What is it made of?
Don't worry, it has been taken care of.
I was kind of tired, so I sort of gave up.
There is nothing to be ashamed of.
What are you looking at?
Where do you come from?
I have nobody to go with.
What was the film about?
A neighbour stopped by and we sat about for a while.
Come over when you get off work.
The car broke down, so they picked us up.
`
  .trim()
  .split("\n");
