/**
 * Correct sentences as short as those that people type. With so little context a probe doubts words that it trusts in
 * news, above all an opening "The", so every threshold must hold on these too. No weights learn from them.
 */
export const SHORT_ENGLISH = `
The kettle whistles.
The bell rang twice.
The wind blows hard.
The river floods every spring.
The bakery opens early.
The engine makes a noise.
The lamp is broken.
The dog barks at night.
The birds sing.
The museum closes on Mondays.
The ice melts fast.
The nurse smiled.
The taxi is waiting.
The tea is cold.
The alarm went off.
The horse jumped over the fence.
The printer works again.
The road is wet.
The game begins soon.
The baker sells fresh bread.
The tap drips.
The lift is out of order.
The postman comes at ten.
The leaves fall in autumn.
The room smells of paint.
The fire burns brightly.
The man reads a newspaper.
The woman drives a lorry.
The child is crying.
The ferry sails tomorrow.
The flowers need water.
The battery is flat.
The test was hard.
The meeting ends at five.
The mouse ran under the bed.
The snow fell all night.
The farmer grows wheat.
The window is open.
The guests arrive on Saturday.
The cake tastes sweet.
The pupils wear uniforms.
The bridge shakes.
The waiter brought the menu.
The moon is full tonight.
The answer is wrong.
The ship sank.
The crowd cheered.
The candle went out.
The coach shouts a lot.
The oven gets very hot.
The rain stopped.
The bank is closed today.
The twins look alike.
The rabbit eats carrots.
The radio plays all day.
The tickets cost ten euros.
The street is quiet.
The driver stopped the van.
The ball rolled away.
The milk has gone sour.
The cook cuts the onions.
The tree grows slowly.
The team won the cup.
The screen flickers.
The key fits.
The letter came yesterday.
The goats climb the hill.
The singer has a cold.
The roof leaks.
The tram runs every hour.
The box is heavy.
The story makes me laugh.
The police caught the thief.
The glass broke.
The dentist works late.
The beach was empty.
The kids are asleep.
The pen writes well.
The fridge hums.
The concert starts at seven.
The cows graze in the field.
The shoes are too small.
The lecture bored me.
The manager signs the forms.
The tide turns.
The hotel has a pool.
The bee stung him.
The stairs creak.
The boat leaves at dawn.
The pilot checks the map.
The grass is green.
The parcel weighs a kilo.
The baby sleeps.
The computer crashed again.
The wolves howl.
The office is upstairs.
The butcher knows my name.
The paint dries quickly.
The plan worked.
The student asks a question.
The chair wobbles.
The market sells fish.
The lights are on.
The wheel turns.
The queen waved.
The coffee smells good.
The frog jumps into the pond.
The course lasts a year.
The storm is coming.
The gate swings shut.
The old man walks slowly.
The red bus goes to the station.
The little girl draws a house.
The new teacher speaks softly.
The last train has left.
The black cat drinks milk.
The young actor forgot his lines.
The big window faces south.
The next stop is ours.
The first lesson is maths.
Close the gate, please.
I missed the bus.
She cleaned the kitchen.
He lost the ticket.
We painted the fence.
Pass me the salt.
They sold the house.
I like the song.
Turn off the light.
She answered the phone.
He kicked the ball.
We climbed the tower.
Who broke the vase?
Where is the station?
I forgot the password.
She waters the plants.
He walks the dog every day.
We heard the news.
Take the stairs.
I read the book twice.
She paid the bill.
He fixed the bike.
They crossed the road.
Put the milk in the fridge.
I left my bag on the train.
We sat in the shade.
She ran to the door.
He waited at the corner.
They swam in the lake.
I asked the teacher for help.
We met the neighbours.
She wrote the letter by hand.
He found the answer.
Can you see the screen?
I ironed the shirt.
We took the wrong road.
She opened the box.
He called the doctor.
They won the prize.
I ate the sandwich.
She rode the horse.
We booked the room.
He cut the cake.
I returned the dress.
They built the wall.
She told the truth.
He dropped the cup.
We visited the castle.
I saw the film on Sunday.
Did you feed the fish?
I need a pencil.
She has a brother.
He is a nurse.
We rented a car.
They want a baby.
I saw a fox in the garden.
She wore a blue dress.
He wrote a poem.
We found a shell on the beach.
Can I have a biscuit?
I made a mistake.
She sang a song.
He caught a fish.
We planted a tree.
They opened a shop.
I sent a postcard to my aunt.
She took a photo.
He told a joke.
We ordered a pizza.
It was a long day.
I have a headache.
She bought a ticket for the show.
He needs a haircut.
We had a good time.
They own a farm.
I heard a noise.
She baked a pie.
He drew a picture of a ship.
We played a game.
There is a spider in the bath.
I borrowed a ladder.
She got a new job.
He lit a candle.
We shared a taxi.
That is a good idea.
I took a shower.
She keeps a diary.
He broke a plate.
We saw a rainbow.
They asked for a table.
I had a slice of toast.
She wants a cup of cocoa.
We ran out of sugar.
He is proud of his son.
Some of us stayed home.
It tastes of lemon.
I am fond of cats.
Most of them agreed.
She is a friend of mine.
He ate a bowl of rice.
We need a bag of flour.
It is made of wood.
I took a lot of photos.
One of my socks is missing.
She is scared of mice.
He drank half of it.
We sat at the back of the hall.
I know the name of that song.
They live north of here.
She has a pair of skates.
He is tired of waiting.
I got rid of my old sofa.
We met at the end of June.
It is a waste of time.
She is in charge of sales.
He bought a bunch of roses.
I like all of them.
We saw a flock of geese.
She lost a piece of paper.
He stood in front of me.
I love the smell of rain.
We stayed because of you.
None of this is true.
She read a couple of pages.
He has a sense of humour.
I had tea instead of coffee.
What kind of dog is it?
She is head of her class.
He sent me a box of sweets.
I need a bit of help.
We have plenty of room.
Both of my sisters swim.
She drew a map of Spain.
He spent the rest of the day in bed.
I keep a jar of honey.
We heard the sound of bells.
A few of the eggs broke.
She wrote a list of names.
He is ashamed of it.
I asked the price of the coat.
We ate a bar of chocolate.
Each of you gets one.
She is a fan of jazz.
He fell out of bed.
I saw a group of tourists.
We bought a set of plates.
That is part of the fun.
She has no fear of heights.
He took a sip of water.
I changed the colour of my hair.
We talked for the whole of lunch.
It was kind of you.
She is the mother of twins.
He made a copy of the key.
I lost track of time.
We are short of milk.
They made fun of him.
She looks after two of my plants.
He is sure of that.
I often think of home.
We left on the first of May.
It reminds me of school.
She is aware of the risk.
He won a game of chess.
I finished a third of the book.
We enjoyed the view of the bay.
She has a tin of beans.
We moved here in May of last year.
I have never heard of him.
She takes care of her father.
`
  .trim()
  .split("\n");
