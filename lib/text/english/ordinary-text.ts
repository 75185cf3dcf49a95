/**
 * Ordinary English, a sentence a line, from which word statistics are taken. It mixes news, speech and everyday prose.
 * Any change to it moves every standardised number a little, and needs a new version of the statistics file.
 */
export const ORDINARY_TEXT = `
The council voted on Tuesday to close two libraries in the north of the city.
My brother has never learned to swim, although he grew up beside a lake.
Prices rose by 3.4 percent last year, mainly because of the cost of fuel.
"We are not going to give up," the coach told reporters after the match.
She put the keys on the table and went upstairs without a word.
A new bridge over the Danube is expected to open in 2031.
Why did nobody tell the passengers that the flight had been cancelled?
The report accuses several banks of hiding their losses from investors.
It was raining hard when we finally reached the village.
Doctors say that most patients recover within a few weeks.
Mr. Okafor, who leads the opposition, called for an early election.
I don't think this is the right moment to sell the house.
The museum holds more than 12,000 drawings, but only a handful are on display.
Children under five travel free on all buses and trams.
He was arrested at the border and later released on bail.
According to the ministry, unemployment has fallen for the third month in a row.
Could you open the window, please?
The company's profits doubled after it moved production to Vietnam.
They have been married for forty years and still argue about everything.
Strong winds damaged roofs and power lines along the coast on Sunday night.
If the talks fail, the union will call a national strike.
Our neighbours keep chickens, so we rarely buy eggs.
The film tells the story of an old fisherman and his granddaughter.
Scientists have found traces of water in rocks from the Moon.
You should read the contract carefully before you sign it.
Germany and France proposed a common tax on large technology firms.
Nobody was hurt, but the road remained closed until the morning.
The teacher asked us to write a short essay about our holidays.
In the second half, Barcelona scored twice and took control of the game.
There are many reasons why young people leave small towns.
The court ruled that the law was unconstitutional.
Add the onions, stir well, and let the soup simmer for twenty minutes.
Last winter was the warmest since records began.
We would like to thank everyone who helped with the search.
Her first novel, published in 1998, has been translated into eleven languages.
The President is due to meet European leaders in Brussels next week.
This phone is cheaper than the old one, and its battery lasts longer.
Farmers fear that the drought will ruin the harvest.
What matters most is whether the public can trust the results.
A spokeswoman for the airline declined to comment.
The dog barked at the postman and then fell asleep in the sun.
Thousands of demonstrators marched through the capital, demanding higher wages.
I have always wanted to visit Japan in the spring.
The hospital needs another fifty nurses, according to its director.
Some of the documents were lost in a fire during the war.
He speaks Spanish at home and English at work.
The central bank left interest rates unchanged at 2 percent.
It is hard to say how long the repairs will take.
Police are looking for a tall man in a grey jacket.
The train to Manchester leaves from platform six.
Critics argue that the reform does too little for poor families.
She smiled, but her hands were shaking.
Nearly half of all households now own an electric bicycle.
The agreement must still be approved by both houses of parliament.
When I was a child, we spent every summer on my uncle's farm.
The orchestra will perform works by Mozart, Ravel and Sibelius.
Shares in the group fell sharply when markets opened in New York.
Don't forget to water the plants while we are away.
The virus spreads through close contact and can cause a high fever.
"It's a disgrace," said one resident, who did not want to be named.
Several islands in the Pacific could disappear by the end of the century.
The software checks each payment and warns the customer about anything unusual.
They built a wooden cabin at the edge of the forest.
For many voters, the main issue is the price of housing.
Who is going to pay for all this?
The army says it has retaken the town, but the claim could not be confirmed.
Anna works as an engineer for a firm that makes wind turbines.
The festival attracts about 80,000 visitors each August.
We missed the last bus and had to walk home.
However, the figures do not include people who work part-time.
An earthquake struck the south of the country early on Friday.
His mother taught him to play the piano when he was six.
The committee will publish its recommendations in March.
These shoes are too small for me.
Although the economy is growing, wages have barely moved.
The castle was built in the thirteenth century and rebuilt after a siege.
I asked her what she meant, but she just laughed.
Users can delete their accounts at any time.
The mayor promised to plant a million trees within ten years.
There is no evidence that the drug is dangerous.
Two climbers were rescued by helicopter after a night on the mountain.
Everyone in the office knew about it except the manager.
China remains the world's largest producer of steel.
The baby woke up three times during the night.
Such measures, he added, would only make the situation worse.
Tickets cost 25 euros and can be bought online.
The river is so polluted that fish can no longer live in it.
Let me know if you need anything else.
Lawyers for the family said they would appeal against the decision.
The students were divided into four groups of equal size.
At first the idea seemed absurd, yet it worked.
The government has spent billions on roads, schools and hospitals.
She has just moved into a small flat near the station.
Russia denied any involvement in the attack.
Good bread needs only flour, water, salt and time.
The number of tourists has tripled since the airport opened.
How many people were in the building at the time?
He resigned on Monday, citing personal reasons.
The painting, which had hung in a kitchen for decades, sold for $4 million.
We usually have dinner at seven and go to bed early.
Experts warn that the system is close to collapse.
The shop on the corner sells newspapers, milk and cheap umbrellas.
One in five adults has trouble sleeping.
The United Nations has appealed for food and medical supplies.
I'm sorry, but I can't come to the meeting tomorrow.
The team trained for months before the championship.
Under the new rules, drivers must take a test every ten years.
Her voice was calm and clear.
The factory employs 600 people, most of them women.
Neither side is willing to make the first move.
A thick fog covered the valley until noon.
The study followed a group of twins from birth to middle age.
They say he was the best goalkeeper of his generation.
Please keep your luggage with you at all times.
The debate over immigration has divided the ruling party.
My grandmother still writes letters by hand.
Oil exports account for two thirds of the state's income.
The thieves escaped through a window at the back of the gallery.
That is exactly what we were afraid of.
Teachers complain that classes are too large and salaries too low.
The ship sank in a storm off the coast of Norway.
You can see the whole city from the top of the tower.
In an interview with a local newspaper, the actress spoke about her illness.
The project was abandoned for lack of money.
Birds return to the same nests year after year.
We need a policy that protects both workers and consumers.
He took off his coat and sat down by the fire.
The trial, which began in October, is likely to last until the summer.
Is there a pharmacy near here?
Sales of printed books have remained surprisingly stable.
The Prime Minister admitted that mistakes had been made.
After lunch, the boys went outside to play football.
The device measures temperature, pressure and humidity once a second.
Many refugees have been living in tents for more than a year.
I would rather stay at home than queue in the cold.
The university offers courses in law, medicine and the arts.
Only 38 percent of those questioned supported the plan.
She was born in Lisbon but has lived in Canada since 2004.
The waiter brought us the wrong bill.
This is not the first time that the dam has been at risk.
Both candidates claimed victory on election night.
The garden looks beautiful now that the roses are out.
Investigators believe the fire started in the basement.
As a result, small businesses are finding it harder to borrow.
He didn't answer, so I left a message.
The law forbids smoking in restaurants, bars and other public places.
Their latest album sounds nothing like the earlier ones.
Heavy snow is forecast for Scotland and northern England.
The question is not whether we should act, but how.
A friend of mine repairs old clocks for a living.
The two countries signed a peace treaty in 1979.
Regular exercise lowers the risk of heart disease.
We were all tired, hungry and a little lost.
The board has appointed Maria Lindqvist as chief executive.
Without rain, the reservoirs will be empty by September.
It takes about an hour to drive to the airport.
The author describes a society in which privacy no longer exists.
Officials refused to say how much the operation had cost.
Where did you put my glasses?
The church stands on a hill above the harbour.
Women still earn less than men in almost every profession.
He has promised to pay the money back by Christmas.
The new model is lighter, faster and easier to repair.
Meanwhile, fighting continued in the east of the region.
I really enjoyed the concert, even though it was far too loud.
The programme helps former prisoners to find work.
Somebody has left a bag on the seat.
Inflation (excluding food and energy) slowed to 1.8 percent.
The girl drew a horse and gave the picture to her father.
History shows that such alliances seldom last.
The hotel was clean and quiet, and the staff were very kind.
American and British troops withdrew from the base in June.
They are thinking of opening a bakery together.
One thing is certain: the old methods no longer work.
The judge sentenced him to eight years in prison.
Turn left at the lights and follow the signs to the beach.
Researchers at the institute are developing a cheaper vaccine.
Her parents wanted her to become a lawyer.
The price includes breakfast, but not parking.
Few people expected the campaign to be so successful.
The lights went out just as the play was about to begin.
We must also consider the effects on the environment.
The newspaper apologised and removed the article from its website.
He is much older than he looks.
Traffic on the motorway was delayed for several hours by an accident.
Have you ever eaten anything like this?
The region is known for its wine, its cheese and its mild climate.
Members of the public will be able to comment on the proposal until 15 May.
She works long hours, yet she never complains.
The satellite was launched from a base in the desert.
Most of the money comes from private donors.
I remember the day we first met.
The Commission wants to cut emissions by half before 2040.
An elderly couple were sitting on a bench, feeding the ducks.
The problem is more serious than the authorities admit.
Nothing has changed since then.
The club has won the league five times in the past decade.
Parents are advised to keep sick children at home.
His speech was short; the applause was not.
These changes will come into force on 1 January.
At the end of the day, we counted the coins and locked the door.
`;
