/**
 * Ordinary French, a sentence a line, from which word statistics are taken. It mixes news, speech and everyday prose.
 * Any change to it moves every standardised number a little, and needs a new version of the statistics file.
 */
export const ORDINARY_TEXT = `
Le conseil municipal a décidé mardi de fermer deux bibliothèques dans le nord de la ville.
Mon frère n'a jamais appris à nager, bien qu'il ait grandi au bord d'un lac.
Les prix ont augmenté de 3,4 % l'an dernier, surtout à cause du carburant.
« Nous n'allons pas abandonner », a déclaré l'entraîneur après le match.
Elle a posé les clés sur la table et elle est montée sans un mot.
Un nouveau pont sur le Danube devrait ouvrir en 2031.
Pourquoi personne n'a-t-il prévenu les passagers que le vol était annulé ?
Le rapport accuse plusieurs banques d'avoir caché leurs pertes aux investisseurs.
Il pleuvait très fort quand nous sommes enfin arrivés au village.
Selon les médecins, la plupart des patients guérissent en quelques semaines.
M. Okafor, qui dirige l'opposition, réclame des élections anticipées.
Je ne pense pas que ce soit le bon moment pour vendre la maison.
Le musée conserve plus de 12 000 dessins, mais n'en expose qu'une poignée.
Les enfants de moins de cinq ans voyagent gratuitement dans les bus.
Il a été arrêté à la frontière, puis libéré sous caution.
D'après le ministère, le chômage recule pour le troisième mois consécutif.
Pourriez-vous ouvrir la fenêtre, s'il vous plaît ?
Les bénéfices de l'entreprise ont doublé depuis qu'elle produit au Vietnam.
Ils sont mariés depuis quarante ans et se disputent encore à propos de tout.
Des vents violents ont endommagé des toitures sur la côte dimanche soir.
Si les négociations échouent, le syndicat appellera à une grève nationale.
Nos voisins ont des poules, alors nous achetons rarement des œufs.
Le film raconte l'histoire d'un vieux pêcheur et de sa petite-fille.
Des chercheurs ont trouvé des traces d'eau dans des roches lunaires.
Vous devriez lire attentivement le contrat avant de le signer.
L'Allemagne et la France proposent une taxe commune sur les géants du numérique.
Personne n'a été blessé, mais la route est restée fermée jusqu'au matin.
Le professeur nous a demandé d'écrire un court texte sur nos vacances.
En seconde période, Barcelone a marqué deux fois et pris le contrôle du jeu.
Les jeunes quittent les petites villes pour de nombreuses raisons.
La cour a jugé que la loi était contraire à la Constitution.
Ajoutez les oignons, mélangez bien et laissez mijoter vingt minutes.
L'hiver dernier a été le plus doux depuis le début des relevés.
Nous tenons à remercier tous ceux qui ont participé aux recherches.
Son premier roman, paru en 1998, a été traduit dans onze langues.
Le président doit rencontrer les dirigeants européens à Bruxelles la semaine prochaine.
Ce téléphone est moins cher que l'ancien, et sa batterie dure plus longtemps.
Les agriculteurs craignent que la sécheresse ne détruise la récolte.
L'essentiel est de savoir si le public peut se fier aux résultats.
Une porte-parole de la compagnie n'a pas souhaité faire de commentaire.
Le chien a aboyé contre le facteur avant de s'endormir au soleil.
Des milliers de manifestants ont défilé dans la capitale pour réclamer de meilleurs salaires.
J'ai toujours voulu visiter le Japon au printemps.
L'hôpital a besoin de cinquante infirmières de plus, selon son directeur.
Une partie des documents a disparu dans un incendie pendant la guerre.
Il parle espagnol chez lui et anglais au travail.
La banque centrale a maintenu ses taux d'intérêt à 2 %.
Il est difficile de dire combien de temps dureront les travaux.
La police recherche un homme de grande taille, vêtu d'une veste grise.
Le train pour Marseille part de la voie six.
Ses adversaires estiment que la réforme ne fait pas assez pour les familles pauvres.
Elle souriait, mais ses mains tremblaient.
Près de la moitié des ménages possèdent désormais un vélo électrique.
L'accord doit encore être approuvé par les deux chambres du Parlement.
Quand j'étais petit, nous passions chaque été dans la ferme de mon oncle.
L'orchestre jouera des œuvres de Mozart, de Ravel et de Sibelius.
L'action du groupe a fortement chuté à l'ouverture de la Bourse de New York.
N'oublie pas d'arroser les plantes pendant notre absence.
Le virus se transmet par contact et peut provoquer une forte fièvre.
« C'est une honte », affirme un habitant qui préfère rester anonyme.
Plusieurs îles du Pacifique pourraient disparaître d'ici la fin du siècle.
Le logiciel vérifie chaque paiement et avertit le client en cas d'anomalie.
Ils ont construit une cabane en bois à la lisière de la forêt.
Pour beaucoup d'électeurs, la question principale est le prix du logement.
Qui va payer tout cela ?
L'armée dit avoir repris la ville, ce qui n'a pas pu être confirmé.
Anne travaille comme ingénieure dans une société qui fabrique des éoliennes.
Le festival attire environ 80 000 visiteurs chaque année en août.
Nous avons raté le dernier bus et nous avons dû rentrer à pied.
Toutefois, ces chiffres ne tiennent pas compte des salariés à temps partiel.
Un séisme a frappé le sud du pays vendredi à l'aube.
Sa mère lui a appris à jouer du piano quand il avait six ans.
La commission publiera ses recommandations en mars.
Ces chaussures sont trop petites pour moi.
Malgré la croissance de l'économie, les salaires ont à peine bougé.
Le château fut bâti au treizième siècle et reconstruit après un siège.
Je lui ai demandé ce qu'elle voulait dire, mais elle a seulement ri.
Les utilisateurs peuvent supprimer leur compte à tout moment.
Le maire a promis de planter un million d'arbres en dix ans.
Rien ne prouve que ce médicament soit dangereux.
Deux alpinistes ont été secourus par hélicoptère après une nuit en montagne.
Tout le bureau était au courant, sauf le directeur.
La Chine reste le premier producteur mondial d'acier.
Le bébé s'est réveillé trois fois dans la nuit.
De telles mesures, a-t-il ajouté, ne feraient qu'aggraver la situation.
Les billets coûtent 25 euros et sont vendus en ligne.
La rivière est si polluée que les poissons ne peuvent plus y vivre.
Dis-moi si tu as besoin d'autre chose.
Les avocats de la famille ont annoncé qu'ils feraient appel de la décision.
Les élèves ont été répartis en quatre groupes de même taille.
Au début, l'idée semblait absurde, et pourtant elle a fonctionné.
Le gouvernement a dépensé des milliards pour les routes, les écoles et les hôpitaux.
Elle vient d'emménager dans un petit appartement près de la gare.
La Russie a nié toute implication dans l'attaque.
Un bon pain ne demande que de la farine, de l'eau, du sel et du temps.
Le nombre de touristes a triplé depuis l'ouverture de l'aéroport.
Combien de personnes se trouvaient alors dans l'immeuble ?
Il a démissionné lundi pour des raisons personnelles.
Le tableau, longtemps accroché dans une cuisine, s'est vendu 4 millions de dollars.
D'habitude, nous dînons à sept heures et nous nous couchons tôt.
Les experts préviennent que le système est au bord de l'effondrement.
Le magasin du coin vend des journaux, du lait et des parapluies.
Un adulte sur cinq a du mal à dormir.
Les Nations unies ont demandé des vivres et du matériel médical.
Je suis désolé, mais je ne peux pas venir à la réunion demain.
L'équipe s'est entraînée pendant des mois avant le championnat.
Avec les nouvelles règles, les conducteurs devront passer un examen tous les dix ans.
Sa voix était calme et claire.
L'usine emploie 600 personnes, dont une majorité de femmes.
Aucun des deux camps ne veut faire le premier pas.
Un épais brouillard a couvert la vallée jusqu'à midi.
L'étude a suivi des jumeaux de la naissance à l'âge adulte.
On dit qu'il était le meilleur gardien de sa génération.
Veuillez garder vos bagages avec vous.
Le débat sur l'immigration divise le parti au pouvoir.
Ma grand-mère écrit encore ses lettres à la main.
Les exportations de pétrole représentent les deux tiers des recettes de l'État.
Les voleurs se sont enfuis par une fenêtre située derrière la galerie.
C'est exactement ce que nous redoutions.
Les enseignants se plaignent de classes trop chargées et de salaires trop bas.
Le navire a coulé dans une tempête au large de la Norvège.
Du haut de la tour, on voit toute la ville.
Dans un entretien accordé à un journal local, l'actrice évoque sa maladie.
Le projet a été abandonné faute d'argent.
Les oiseaux reviennent chaque année dans les mêmes nids.
Il nous faut une politique qui protège à la fois les travailleurs et les consommateurs.
Il ôta son manteau et s'assit près du feu.
Le procès, qui s'est ouvert en octobre, devrait durer jusqu'à l'été.
Y a-t-il une pharmacie près d'ici ?
Les ventes de livres imprimés sont restées étonnamment stables.
Le Premier ministre a reconnu que des erreurs avaient été commises.
Après le déjeuner, les garçons sont sortis jouer au football.
L'appareil mesure la température, la pression et l'humidité chaque seconde.
De nombreux réfugiés vivent sous des tentes depuis plus d'un an.
Je préfère rester chez moi plutôt que de faire la queue dans le froid.
L'université propose des cours de droit, de médecine et de lettres.
Seuls 38 % des sondés soutiennent ce plan.
Elle est née à Lisbonne, mais vit au Canada depuis 2004.
Le serveur s'est trompé dans l'addition.
Ce n'est pas la première fois que le barrage est menacé.
Les deux candidats ont revendiqué la victoire le soir du scrutin.
Le jardin est magnifique maintenant que les roses sont en fleur.
Les enquêteurs pensent que le feu a pris dans la cave.
Par conséquent, les petites entreprises ont plus de mal à emprunter.
Comme il ne répondait pas, j'ai laissé un message.
La loi interdit de fumer dans les restaurants, les bars et les autres lieux publics.
Leur dernier album ne ressemble en rien aux précédents.
De fortes chutes de neige sont attendues dans les Alpes et le Jura.
La question n'est pas de savoir s'il faut agir, mais comment.
Un de mes amis gagne sa vie en réparant de vieilles horloges.
Les deux pays ont signé un traité de paix en 1979.
Une activité physique régulière réduit le risque de maladie cardiaque.
Nous étions tous fatigués, affamés et un peu perdus.
Le conseil d'administration a nommé Maria Lindqvist directrice générale.
Sans pluie, les réservoirs seront vides avant septembre.
Il faut environ une heure pour aller à l'aéroport en voiture.
L'auteur décrit une société dans laquelle la vie privée n'existe plus.
Les responsables ont refusé de préciser le coût de l'opération.
Où as-tu mis mes lunettes ?
L'église se dresse sur une colline au-dessus du port.
Les femmes gagnent toujours moins que les hommes dans presque tous les métiers.
Il a promis de rembourser la somme avant Noël.
Le nouveau modèle est plus léger, plus rapide et plus facile à réparer.
Pendant ce temps, les combats se poursuivaient dans l'est de la région.
J'ai beaucoup aimé le concert, même si le son était bien trop fort.
Ce programme aide d'anciens détenus à trouver un emploi.
Quelqu'un a oublié un sac sur le siège.
L'inflation (hors alimentation et énergie) est tombée à 1,8 %.
La fillette a dessiné un cheval et l'a offert à son père.
L'histoire montre que ces alliances durent rarement.
L'hôtel était propre et tranquille, et le personnel très aimable.
Les troupes américaines et britanniques ont quitté la base en juin.
Elles envisagent d'ouvrir une boulangerie ensemble.
Une chose est sûre : les anciennes méthodes ne marchent plus.
Le tribunal l'a condamné à huit ans de prison.
Tournez à gauche au feu et suivez les panneaux vers la plage.
Les chercheurs de l'institut mettent au point un vaccin moins coûteux.
Ses parents voulaient qu'elle devienne avocate.
Le prix comprend le petit déjeuner, mais pas le stationnement.
Peu de gens s'attendaient à un tel succès de la campagne.
Les lumières se sont éteintes au moment où la pièce allait commencer.
Nous devons aussi tenir compte des effets sur l'environnement.
Le quotidien a présenté ses excuses et retiré l'article de son site.
Il est beaucoup plus âgé qu'il n'en a l'air.
Un accident a ralenti la circulation sur l'autoroute durant plusieurs heures.
Avez-vous déjà mangé quelque chose de pareil ?
La région est connue pour son vin, ses fromages et la douceur de son climat.
Les citoyens pourront donner leur avis sur la proposition jusqu'au 15 mai.
Elle travaille énormément, mais ne se plaint jamais.
Le satellite a été lancé depuis une base située dans le désert.
La majeure partie des fonds provient de donateurs privés.
Je me souviens du jour où nous nous sommes rencontrés.
La Commission veut réduire les émissions de moitié avant 2040.
Assis sur un banc, un couple âgé nourrissait les canards.
Le problème est plus grave que les autorités ne l'admettent.
Rien n'a changé depuis.
Le club a remporté cinq fois le titre au cours de la dernière décennie.
Il est conseillé aux parents de garder les enfants malades à la maison.
Son discours fut bref ; les applaudissements ne le furent pas.
Ces changements entreront en vigueur le 1er janvier.
À la fin de la journée, nous avons compté les pièces et fermé la porte.
`;
