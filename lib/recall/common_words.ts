// `deno task words` writes this file.

/** Stems, the commonest first. */
export const COMMON_WORDS = `
th de con al com new se le get un el en go function im set lo per data on di name ne time valu app
add su work em us file said like case first back need la start user under test make right long read
want two look know try everi error show find current see help through es last line becaus final del
run wai call default mani good que sur think check open est next et take build between sai week und
code page around put chang three dure against project big few dem sinc non turn someth keep thing
ask never small os updat better alreadi alwai der lot bit sure die seem done within stop give da che
four plan awai along sever told write move tell enough para todai den switch abov problem though
actual understand often becom below fail ce il du bad hope across quick remov anyth war por five
issu half simpl everyth noth na someon ein son um push idea almost probabl investig favor six rather
je howev behind separ pour wrong etc quit everyon pretti fix una commit mit anyon plu coupl wonder
ten ou otherw usual ist vs happi pa zu von morn dan exactli sometim auf improv sin ma bei hundr qui
although au guess como eight seven replac san do nicht branch hat weekend vou sich thank avec mai
bug sie suppos aux properli explain uma ich auch nine nur anywher oder sind werden wie anywai
yesterdai nach somewher sont wird ao dass esta della einen kann everybodi wir tomorrow everywher nou
einer twenti einem haben hai noch somebodi fur nobodi aber pero cett pued sono foi wenn settl soll
cuando afterward porqu gli anch kein questo muss meanwhil isso nao bitt fridai pourquoi peux mondai
warum y o voce и в на не что с по это как к из у за но для от о мы я он она они бы же если или так
уже все при почему можно нужно пожалуиста st return wh pro tr class ex int ch public pr sh ab pre re
str gener includ pl id year self ad end cont provid requir ag bo def import type const var result
void differ oper part ar li sa creat true privat string follow list po null man bu fals person ro
plai qu inter develop point arg co report expect sub activ act product sp te pass print pe organ ind
form val initi comm acc sup rel hand support number allow complet state item govern object model gr
cl static log char post dai direct op kei sc event kn game fe param view inform ent respons request
commun come size posit bet continu reg par http perform option peopl imag custom select ob aw effect
break sign offic process org style min arrai connect jav control design protect base group col place
applic exist anim tran vi exp intern mean valid rem contain ext method ph color experi fl text loc
date spec comp compl dr order offer system author servic mark mod rec dif document comput interest
indic in num head br program count throw ap ser implement fr live messag fil month down action std
sm pol field book power manag load local ca bl present receiv limit inv polit high car found well ac
match level feel target ed prop cr tem publish extend collect record echo team dist second link path
att relat map tri success reason happen express index condit sim mon consid cal element dec rang
java stud account top larg child love bel input talk associ assert gu label pai player appear invest
block law close question tabl save art origin content prot util except stand lead med best sl repres
world err locat doubl featur av market cor som busi home inst parent access attack serv meet incr
share charg href cap sourc refer bool care cre free begin fact contin miss rate compani fin suggest
ver mem titl main word elect increas node ey float made sit address step ke execut instal educ sk
job learn claim compar version review possibl discuss client cost real detail max hold cover comment
ter site store android config src await boolean json lib button window async dev server diff admin
header py icon databas doc modul html undefin sql login env api mobil io stage depend theme browser
js debug ui enum mock django python spring mysql ts md schema merg todo ci migrat conflict logo
colour fixtur helper jest rail react electron prod endpoint navbar scala repo css git desktop
backend flask unus angular dropdown eslint cleanup cli kotlin rust footer pip php tooltip cargo
chrome docker dashboard sidebar renam bump pytest workflow swift github webpack checkbox deprec yaml
javascript screenshot linux iphon rubi frontend traceback npm vue localhost graphql dart tidi lint
postgr flutter firefox safari vite readm typo refactor playwright typescript changelog linter
prettier docstr rebas tsx stacktrac typeerror flaki codebas golang elixir nodej svelt laravel maco
kubernet terraform gradl maven vitest xcode ref specif rep search video struct price particip mov
beg term copi cour cell member consum area command announc row face determin displai sw total catch
email fund grow sol countri delet train handl accept leg win sort defin appli calcul render studi
dep avail recent bodi edit fam nil pop distribut writ school special ret left format quest forc
nation properti exper context ear len fa rule ident caus watch believ super releas great rece famili
fore life enter consol visit light observ output stat concern deal measur research poss kill clear
challeng note produc charact old mill friend port prepar happ offici addit natur regist met rest
side host hous pick width wait coun track walk season stori engin gover remain column url iter conf
spe task student statu rout instanc wom secur consist kind fri sum iss ea materi individu respect
probl exampl compon tot vari opt human space critic transform variabl er clo major height room evid
fill filter rais anoth send mu disc citi thought answer reserv fire neg recogn ba card fun land
declar travel normal devic temp full fit press men produ hard girl hour resourc overrid celebr red
immedi partic cur water prov attempt establish emploi definit cut reach treat contact integr leav
film draw camp emerg np singl queri bring cho ant short amount regard practic extrem uint littl
screen subject unit cent token click pack modifi join compet score byte candid bui given paramet
promot mass cours download cert predict got respond less describ box obj hum assum polic tax involv
prom identifi million orig bar medic accord convert alloc hit role recommend imp clean mult enjoi
later beh configur assist optim network gl conc combin prof length frame listen fight integ techn
root func alleg finish tag gre beli parti health prevent correct demonstr db social teach pur reduc
ann bill children stai distrib stream fall vote onlin construct mind abl javax industri section
global minut arr altern past bro notic argument food sound mechan progress eng period warn carri
init sell cook thread drop aut independ specifi round enabl occ appro flag pars late either websit
font decid ax air pad auto near regul attribut center agre far sy sen session ge serial administr
dest low entri affect women resid articl appropri assign equal weight tool wr region sampl licens
ignor prefer pot gui lik confirm mom occur termin estim softwar night mention deliv entir templat
border mix effort btn sent enc sale password adapt monei rank mode structur fre purchas equ guid
lock trade least buffer interfac numer expl languag plant instruct dat shoot percent adjust approach
contract polici pat econom info drive board descript eff disabl standard proce exc restrict paint
figur park ben histor ship potenti web mar seek crush excel damag campaign adv leader insert pull
earn moment black ep align reflect ev prob defend det cross matter star packag decis inspir arriv mi
coll obtain photo div cou msg detect popul launch restaur arm seri virtual evalu decor fac attract
comfort export technolog suffer certain scale futur goal realiz white owner ground vo environ speak
tree hear relationship roll aff correspond margin manufactur consult memori movi filenam death dig
autom conduct touch categori pictur uniqu histori bank dam typ redu background demand profil
statement indiv benefit ess phone discov comb translat avoid inc similar forward skill suit corpor
patient liter propos impact contribut lower impro speed achiev drug mot pair cultur partner music
choos random impress shape previou media exit came cancel necess attend risk loss qualiti whole song
digit transport channel tre ensur strong gen machin script legal intent wor bound emot pattern pract
unsign particular advanc schedul driver depart togeth suppli mo stock other surround coordin presid
econ reli sn wide front blog choic kid destroi esc solut bed assess vector dog shop adult took cach
net offset fan strateg opportun danger agr permiss equip known exec seen toward pred brand domin
piec young shift univers profession basic common heart motiv sizeof gain went physic situat feed
entiti due averag interview race cred decl platform ball drink profess layer phy opp attach interact
ur ill court hot perfect extens impli deter purpos foreach mount expert hash explor si innov deriv
rememb wish spend ste alert aim callback reject empti printf convers bi paper arrest accur earli inf
ago easi protest engag insid fig encod stack namespac electr auth vot tmp benef princip multipl
respon door letter capit foot among deb circ surpris beauti har appoint req sens edg reveal collabor
belong signific graph coach excit quot rai sal milit conserv burn flow outsid cast mor abil
constructor alt maintain pen reader pie factor bind jump invol road extra dynam energi popular
expand employe poll menu promiz compil tw spot grand monitor complex vol signal indu elif gun pret
resolv secret scene symbol threat lack taken photograph sleep mine illustr surviv chanc approv sport
hor eat vert volunt vehicl gather credit counter permit grant energ phot fair cult obt fast tab
floor worker ga tradit adopt conn rotat compan dim extract trust img delai especi ti mask lim incom
trigger attr desir competit signif third distanc infl lose concentr transfer submit further navig
oppon viol dream crit slow sender rock camera boi upload dress institut concept trad arrang fear
wall appar essenti mer balanc tip emb dom ps safe exact invit plot former wire authent repeat club
oil wear pain transit fine chall immigr opport dir split seg topic affili defens loop zero writer
financi murder recomm prior mag shall cmd explo artist advertis statist imm purch van beaut tour
examin imagin sou constant simpli seat redirect bear heat interpret colleg minor treatment ban
effici absolut maint analyz cooki chat encourag degre fem apart hom surv difficult band transact
legisl weak battl stress descri longer worri highlight cout town weapon possess station mat librari
guard readi agent feder higher wit itself consequ visual mid sec dark facil cycl directori introduc
entr cool soon remark behavior encount veh pool fn payment occup nomin elev upon vict asset dispatch
mut hospit expens gift divid woman ign fish influenc cv yield cop endl movement surfac sem voic focu
panel deg variou master nice award editor mother scan grid captur bre struggl trail insur core prove
sustain rise bottom afford moder strategi contr enhanc arch prison written wed pet extern tor firm
attent scope street deleg df kick ang advoc agenc retir stre conver prote regular awar fundament sil
guest ip ir handler repli recip trend qual violat perman oblig placehold mile sing sentenc saw
orient reward incorpor focus neighbor solid green blue grad favorit primari solv enemi automat
usernam rent latest saf deep capabl chain lost himself revers decad them staff resist crash tweet
sched mail themselv incid destin alter partial profit dead argu ful eval demon journal boost exercis
ctx held knowledg career verifi compat volum ren convent pressur tend conv led sequenc procedur
capac exchang sch warm inn refus angl prompt fetch accom segment jud farm shock vulner rot qualifi
accommod batch beat readonli minim flex copyright rev abort wave abus wood warrant civil goe isol
hair aggress repl flash built cat worth thousand welcom inj billion storag thou aid recruit cart hon
prec metal diseas manufact seed fee ic remind spoke necessari pointer requ doctor slot babi subsequ
judg constitut spread plugin contrib cam domain dispos pin logger director remot father squar relax
huge stri exam accus directli craft layout pi modern skin bag introdu crusher elimin rare advis
seriou lift strike began wrap admit ord pitch neighb setup ride victim dict stick renew hab employ
teacher synchron ton wast talent veget episod achi sold priv advantag restor factori anali becam pub
breath yourself subscrib aud wrote trip laugh tast middl hop intend visibl quickli weap trial frequ
crime proper matrix failur disappoint assembl reve escap opinion ri bomb harm explan surpr repe dy
agreement grab tile album parser queue scroll bond reset confer foreign stuff draft typic vertic
hook rencontr math hy militari cloth norm simul og temper injuri terror cluster cu hire male
temperatur donat analysi toler financ builder ha trace tf deni skip confid essai capt anti invalid
manual accompani upgrad spirit inject truth commerci birth ticket felt pan ring spell passion cele
hide distinct troubl decod interrupt wind consider growth plt be elig graduat retail socket retri
blood cit gave zone desc brain tick scienc varieti pod mission corner quarter buf nov ol dump heard
terr folder dise gold aspect societi infect multi strength peac influ instrument lang declin strip
liber fra wash femal dialog whose interv relig centuri deck deploi debat summer easili amaz budget
enforc depth clip smile fly ing appeal recov pul syn earlier tim techniqu snap grade span anticip
survei prem throughout offens doll nullptr fold church robot glass shown lat none intellig hotel
invent mental magic logic loan dollar pow knew precis central repair doubt mea rush illeg append
district gratuit odd teen apolog opposit bath economi guarante rect narr psych dro chair pic retriev
chart brother cooper discount enumer nearli sun dimens textur citizen intens bul jo pu own myself
greater slide wer ow persist clinic drag advert binari widget confus acknowledg ple broadcast expos
payload raw hu crimin classic brought af bon surg grati abstract pixel aria certif patch dismiss
suspect safeti fresh hate relev decreas aggreg paid stone cloud motor bin scient idx registr maximum
refresh retain exclus broad dedic fuel fulli facilit programm unless gai phase theori vill oppos
duplic cm assault experienc graphic lai stretch daili brief strict honor speech contest prefix rap
opin annual rich fat gar justifi centr bless inlin gro spent god wife plate durat daughter mess pose
realiti packet exhibit ideal warranti exerc redistribut boot tra bird punish mil expir sector alon
knock vec convinc cup forg fi timer actor creativ fragment smoke nut hang scen philosoph sheet
preserv notifi clock feet petit ultim highli dry negoti moral conveni abandon divis annot sat dt
bright entertain internet thu notif desper bare appreci pump defeat depress doub marker flight frag
straight rub ded dataset plane een recal hou routin satisfi audio threaten novel pd ly borrow instit
fab crowd largest ng truck complaint smart successfulli faith enorm bur beyond typeof eventu blow
minist torch certainli spin mach prioriti poor hero fabric om dot scre coin advant prev batter
encour radio amend sweet sym tu audienc senior fulfil sb pure distr cancer danc oppo strugg txt
joint portion particularli sea acid chemic tele marri incred ta goto stabil pt variant micro inch
correl appl router axi selector minimum diet obviou basi bike withdraw gone destruct born exhaust
slice commiss jour hint voter nav deposit inflat instanceof overal yard forum seal tout an compos
slight batteri divers invok cursor larger tit manifest union mur rh acquir spr technic endors nest
vent trim atom squ fruit sand municip hidden hack tro sensor creation sole tal urg excess sett crack
hurt deliveri foc fashion algorithm finger labor tap traff dish wouldn thick sanit alpha chunk
athlet iron ahead hole unlock pun provis rat suck cash frequent exclud weigh perhap tire sig ju eth
wild hunt lab provinc comprom cite xml flood insist pound soft leagu upper smooth sight chem highest
citiz www holder reaction wheel garden principl magn cin harass mere tail conclud emp suff pipe
protocol reliabl rain prime confront accomplish ult kitchen accid leak gear coat circl disappear
legi bundl biggest villag tear disrupt ul swap husband delta duti beach fant numpi previous mist
tube kept nativ planet fs ut swim satisf outcom flat onto proport mal kernel mous mir approxim
easier enh sock occas corr holidai miner substanti delight currenc tank victori collaps ber frequenc
redistrib supplement whom timeout gene inherit resolut grat complianc visitor clone bid gender fade
metric casino meant signatur adventur thr heavi despit fort whatev lean marriag meta chapter inher
pm complic chief protein meal prim rad prospect vir indust amb datetim rencont fmt inspect vaccin
deserv va fp therefor incor sensit ratio quantiti eq heal tune bg constit encrypt corrupt bottl
blank ther flavor winner footbal poli innoc bot rac addict curv mac occa lawyer haven classifi
climat ath somew island sponsor older gam het ingredi compress archiv disput rob youth sister resp
reput anonym vel explod blame march revenu neighborhood wx lesson outlin convict weather eleg assur
intersect cp scheme joke brush smaller king conflic conven violenc forget inner gate keyword
comparison storm prohibit ru shadow valor all clin habit scr trap peer debt belief fav mouth
dictionari mistak increment cold exce flower crow gap rid vac timestamp bedroom susp climb rever
healthi creatur scientist unlik vision modif guar clearli massiv presenc revis composit medicin
fprintf household substant earth motion bat propag od percentag explos speci alarm truli spect egg
furn emit traffic fol acceler particl advic mm exploit tou unf wage fo incent instr cy architect
steel freedom trick attornei scenario androidx festiv muscl pill soldier embarrass counti constraint
favour beer even pal devast mesh advi tok mutat bal rapid tough nom spark bake contrast flip proof
eas instant liquid succe wake strang west mountain my wid elem shell decr nod familiar veloc perm
flo ty conclus hyp cond nerv ho elim diss domest chip wound ladi migr blend soul toi perspect
unknown apprec insight
`;
